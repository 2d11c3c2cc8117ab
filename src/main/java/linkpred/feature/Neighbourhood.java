package linkpred.feature;

import linkpred.graph.Adjacency;
import linkpred.graph.Nodes;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** The nodes within two hops of one source, numbered: the source as 0, then its neighbours as in its row, then the rest. */
final class Neighbourhood {
    private final Adjacency links;
    private final Job job;
    private @Nullable LocalNumbering numbers;
    private int source = Nodes.ABSENT;

    Neighbourhood(Adjacency links, Job job) {
        this.links = links;
        this.job = job;
    }

    void centreOn(int node) {
        if (node == source) {
            return;
        }
        source = node;
        LocalNumbering numbering = numbers();
        numbering.clear();
        numbering.add(node);
        numbering.addRow(links, node);
        for (int entry = links.begin(node); entry < links.end(node); entry++) {
            numbering.addRow(links, links.target(entry));
        }
    }

    int source() {
        return source;
    }

    LocalNumbering numbers() {
        if (numbers == null) {
            numbers = LocalNumbering.borrow(links.nodeCount(), job);
        }
        return numbers;
    }
}
