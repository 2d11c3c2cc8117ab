package linkpred.store.read;

import linkpred.graph.Nodes;
import linkpred.run.Job;
import linkpred.store.kernel.Cursors;
import linkpred.store.kernel.TransactionContext;
import org.neo4j.graphdb.Relationship;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.ResourceIterator;

/**
 * Completes the evidence of a partial reading from the rest of the graph. The first relationship usually settles it, so a
 * neighbourhood or a patch is refused exactly when a scan would be, without the scan.
 */
final class EvidenceSearch {
    private static final int NANOS_PER_RELATIONSHIP = 500;

    private EvidenceSearch() {}

    /** Reads until the evidence is complete, the graph ends or the budget is spent, and returns about how long it took. */
    @SuppressWarnings("removal") // Numeric ids are what the kernel's cursors speak.
    static double complete(
            PropertyEvidence evidence,
            TransactionContext context,
            GraphTokens tokens,
            Cursors cursors,
            double budgetNanos,
            Job job) {
        if (evidence.isComplete()) {
            return 0;
        }
        // With one number for all nodes, every relationship is a loop, and none is kept.
        var collector =
                new RelationshipCollector(tokens, cursors, id -> tokens.includes(id, cursors) ? 0 : Nodes.ABSENT, job);
        double nanos = 0;
        for (int i = 0; i < tokens.types.length && !evidence.isComplete() && nanos <= budgetNanos; i++) {
            RelationshipType type =
                    RelationshipType.withName(tokens.roles.get(tokens.types[i]).type());
            try (ResourceIterator<Relationship> found = context.transaction().findRelationships(type)) {
                while (!evidence.isComplete() && nanos <= budgetNanos && found.hasNext()) {
                    job.check();
                    nanos += NANOS_PER_RELATIONSHIP;
                    cursors.read.singleRelationship(found.next().getId(), cursors.scan);
                    try {
                        if (cursors.scan.next()) {
                            collector.take(cursors.scan);
                        }
                    } catch (BadData _) {
                        // The question does not depend on this relationship.
                    }
                    evidence.addAll(collector.evidence);
                }
            }
        }
        return nanos;
    }
}
