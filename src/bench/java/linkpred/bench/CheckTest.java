package linkpred.bench;

import static linkpred.bench.Check.EXACT;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** The checks must let ties fall either way, and nothing else pass. */
class CheckTest {
    private static final Answer OURS = new Answer(3, new double[] {0, 1, 9, 0, 2, 5, 3, 4, 2});

    private static Optional<String> whole(Check check, double... theirs) {
        return check.fault(OURS, Outcome.of(1, new Answer(3, theirs)));
    }

    private static Optional<String> sample(Check check, double... theirs) {
        return check.fault(OURS, Outcome.estimated(1, new Answer(3, theirs)));
    }

    @Test
    void aTopListMayDifferInOrderAndInItsLastTie() {
        assertThat(whole(Check.topN(EXACT), 5, 6, 2, 2, 0, 5, 0, 1, 9)).isEmpty();
    }

    @Test
    void aTopListMayNotDifferInAPairAScoreOrItsLength() {
        assertThat(whole(Check.topN(EXACT), 0, 1, 9, 0, 7, 5, 3, 4, 2)).hasValue("we lack (0, 7) = 5.0");
        assertThat(whole(Check.topN(EXACT), 0, 1, 9.001, 0, 2, 5, 3, 4, 2)).isPresent();
        assertThat(whole(Check.topN(EXACT), 0, 1, 9, 0, 2, 5, 5, 6, 1)).isPresent();
        assertThat(whole(Check.topN(EXACT), 0, 1, 9, 0, 2, 5)).isPresent();
    }

    @Test
    void aSampleMayFindLessButNothingBetter() {
        assertThat(sample(Check.topN(EXACT), 0, 2, 5, 5, 6, 1)).isEmpty();
        assertThat(sample(Check.topN(EXACT), 5, 6, 3)).isPresent();
        assertThat(sample(Check.topN(EXACT), 0, 2, 4)).isPresent();
    }

    @Test
    void aSampledSourceMustHaveItsWholeList() {
        assertThat(sample(Check.topK(EXACT), 0, 1, 9, 0, 2, 5)).isEmpty();
        assertThat(sample(Check.topK(EXACT), 0, 1, 9)).isPresent();
        assertThat(sample(Check.topK(EXACT), 7, 8, 1)).isPresent();
        assertThat(whole(Check.topK(EXACT), 0, 1, 9, 0, 2, 5)).isPresent();
    }

    @Test
    void knownLinksInAPeersListAreSetAside() {
        var data = new Dataset("one link", 8, new int[] {0}, new int[] {7}, null, List.of());
        assertThat(whole(Check.topKWithKnown(data, EXACT), 0, 7, 20, 0, 1, 9)).isEmpty();
        assertThat(whole(Check.topKWithKnown(data, EXACT), 0, 6, 20, 0, 1, 9)).isPresent();
    }

    @Test
    void givenPairsMustAllBeThereWithTheirScores() {
        assertThat(sample(Check.pairs(EXACT), 4, 3, 2)).isEmpty();
        assertThat(sample(Check.pairs(EXACT), 4, 3, 1)).isPresent();
        assertThat(sample(Check.pairs(EXACT), 5, 6, 0)).isPresent();
    }
}
