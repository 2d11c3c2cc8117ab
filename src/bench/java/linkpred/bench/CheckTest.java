package linkpred.bench;

import static linkpred.bench.Check.EXACT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The checks must let ties fall either way, and nothing else pass. */
class CheckTest {
    private static final Answer OURS = new Answer(3, new double[] {0, 1, 9, 0, 2, 5, 3, 4, 2});

    private static Optional<String> fault(Check check, double... theirs) {
        return check.fault(OURS, new Answer(3, theirs));
    }

    @Test
    void aTopListMayDifferInOrderAndInItsLastTie() {
        assertThat(fault(Check.topN(EXACT), 5, 6, 2, 2, 0, 5, 0, 1, 9)).isEmpty();
    }

    @Test
    void aTopListMayNotDifferInAPairAScoreOrItsLength() {
        assertThat(fault(Check.topN(EXACT), 0, 1, 9, 0, 7, 5, 3, 4, 2)).hasValue("we lack [0.0, 7.0, 5.0]");
        assertThat(fault(Check.topN(EXACT), 0, 1, 9.001, 0, 2, 5, 3, 4, 2)).isPresent();
        assertThat(fault(Check.topN(EXACT), 0, 1, 9, 0, 2, 5, 5, 6, 1)).isPresent();
        assertThat(fault(Check.topN(EXACT), 0, 1, 9, 0, 2, 5)).isPresent();
    }

    @Test
    void eachSourceMustHaveItsWholeList() {
        assertThat(fault(Check.topK(EXACT), 3, 7, 2, 0, 2, 5, 0, 1, 9)).isEmpty();
        assertThat(fault(Check.topK(EXACT), 0, 1, 9, 3, 4, 2, 3, 5, 2)).isPresent();
        assertThat(fault(Check.topK(EXACT), 0, 1, 9, 0, 2, 5, 7, 8, 2)).isPresent();
        assertThat(fault(Check.topK(EXACT), 0, 1, 9, 0, 2, 5)).isPresent();
    }

    @Test
    void knownLinksInAPeersListAreSetAside() {
        var data = new Dataset("one link", 8, new int[] {0}, new int[] {7}, new long[] {0}, List.of());
        assertThat(fault(Check.topKWithKnown(data, EXACT), 0, 7, 20, 0, 1, 9)).isEmpty();
        assertThat(fault(Check.topKWithKnown(data, EXACT), 0, 6, 20, 0, 1, 9)).isPresent();
        assertThat(fault(Check.topKWithKnown(data, EXACT), 0, 7, 20, 0, 2, 5)).isPresent();
        assertThat(fault(Check.topKWithKnown(data, EXACT), 0, 7, 20)).isPresent();
    }

    @Test
    void givenPairsMustAllBeThereWithTheirScores() {
        assertThat(fault(Check.pairs(EXACT), 4, 3, 2, 0, 1, 9, 0, 2, 5)).isEmpty();
        assertThat(fault(Check.pairs(EXACT), 4, 3, 1, 0, 1, 9, 0, 2, 5)).isPresent();
        assertThat(fault(Check.pairs(EXACT), 5, 6, 2, 0, 1, 9, 0, 2, 5)).isPresent();
    }

    @Test
    void rowsMustComeInTheSameOrder() {
        assertThat(fault(Check.rows(EXACT), 0, 1, 9, 0, 2, 5, 3, 4, 2)).isEmpty();
        assertThat(fault(Check.rows(EXACT), 0, 2, 5, 0, 1, 9, 3, 4, 2)).isPresent();
    }
}
