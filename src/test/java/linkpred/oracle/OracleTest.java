package linkpred.oracle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import linkpred.testing.Notation;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class OracleTest {
    @ParameterizedTest
    @MethodSource("linkpred.oracle.KnownScore#all")
    void givesTheScoresThatAreKnownByHand(KnownScore known) {
        Multigraph graph = Notation.parse(known.graph());
        Oracle oracle = Oracle.of(known.measure());

        double[][] scores = oracle.scores(DenseGraph.read(graph, known.keys()), known.keys());

        assertThat(scores[graph.indexOf(known.from())][graph.indexOf(known.to())])
                .isCloseTo(known.score(), within(oracle.accuracy().slack(known.score())));
    }
}
