package linkpred.measure.path;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.measure.Measure;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.rank.Ranking;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.testing.EdgeList;
import linkpred.testing.Jobs;
import linkpred.testing.RankedLink;
import linkpred.testing.SharedData;
import org.junit.jupiter.api.Test;

class RP3BetaTest {
    @Test
    void equalsL3UnderItsExponents() {
        for (boolean weighted : new boolean[] {false, true}) {
            Candidates all =
                    Candidates.all(EdgeList.withHubs(200, new Random(1)).graph(false, weighted));
            assertThat(topTwenty(new RP3Beta(), exponents(0.5, 0), all))
                    .isNotEmpty()
                    .isEqualTo(topTwenty(new L3(), Config.EMPTY, all));
        }
    }

    /** The split is that of the LightGCN repository, and the figures come from a separate program. */
    @Test
    void reachesTheKnownRecallOnLastFm() {
        assertThat(recall("lastfm", new RP3Beta(), exponents(0.7, 0.3))).isCloseTo(0.2753, within(1e-4));
        assertThat(recall("lastfm", new L3(), Config.EMPTY)).isCloseTo(0.2341, within(1e-4));
    }

    private static Config exponents(double alpha, double beta) {
        return Config.EMPTY.with(RP3Beta.ALPHA, alpha).with(RP3Beta.BETA, beta);
    }

    /** The share of a user's test items in the top 20, as a mean over the users who have any. */
    private static double recall(String shop, Measure measure, Config config) {
        EdgeList training = new EdgeList();
        Map<Integer, Set<Integer>> hidden = new TreeMap<>();
        for (String[] cells : SharedData.lines("shops/" + shop).stream().skip(1).toList()) {
            int user = 2 * Integer.parseInt(cells[0]);
            int item = 2 * Integer.parseInt(cells[1]) + 1;
            if (cells[2].equals("1")) {
                hidden.computeIfAbsent(user, _ -> new HashSet<>()).add(item);
            } else {
                training.add(user, item);
            }
        }
        Graph graph = training.graph(false, false);
        NodeSet users = NodeSet.of(hidden.keySet().stream()
                .mapToInt(user -> user)
                .filter(user -> user < graph.nodeCount())
                .toArray());
        return topTwenty(measure, config, new Candidates(graph, users, NodeSet.all(graph), 1)).stream()
                        .filter(link -> hidden.get(link.source()).contains(link.target()))
                        .mapToDouble(link -> 1.0 / hidden.get(link.source()).size())
                        .sum()
                / hidden.size();
    }

    private static List<RankedLink> topTwenty(Measure measure, Config config, Candidates candidates) {
        try (Job job = Jobs.of(2)) {
            List<RankedLink> links = new ArrayList<>();
            Ranking.of(measure.on(candidates.graph(), config, job), candidates, Limits.ofTopK(20), job)
                    .forEachRemaining(part -> links.addAll(RankedLink.read(part)));
            return links;
        }
    }
}
