package linkpred.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JobTest {
    private final Host host = new Host();

    private static final class Host implements Job.Host {
        final List<String> statuses = new ArrayList<>();
        volatile boolean terminated;
        long held;

        @Override
        public void checkAlive() {
            if (terminated) {
                throw new CancellationException();
            }
        }

        @Override
        public long memoryLimit() {
            return 8 << 20;
        }

        @Override
        public void account(long bytes) {
            held += bytes;
        }

        @Override
        public void showStatus(String status) {
            statuses.add(status);
        }
    }

    @Test
    void nestedLoopsVisitEachIndexOnceOnNoMoreThreadsThanAsked() {
        Job job = new Job(host, 2);
        AtomicIntegerArray visits = new AtomicIntegerArray(100 * 100);
        AtomicInteger running = new AtomicInteger();
        AtomicInteger most = new AtomicInteger();
        job.forEach(
                100,
                outer -> job.forEach(100, inner -> {
                    most.accumulateAndGet(running.incrementAndGet(), Math::max);
                    visits.incrementAndGet(100 * outer + inner);
                    running.decrementAndGet();
                }));
        assertThat(IntStream.range(0, visits.length()).map(visits::get)).containsOnly(1);
        assertThat(most.get()).isBetween(1, 2);
    }

    @Test
    void terminationEndsALoopOnAllThreads() {
        AtomicInteger done = new AtomicInteger();
        assertThatThrownBy(() -> new Job(host, 64).forEach(1_000_000, task -> {
                    if (done.incrementAndGet() == 10) {
                        host.terminated = true;
                    }
                }))
                .isInstanceOf(CancellationException.class);
        assertThat(done.get()).isLessThan(1_000_000);
    }

    @Test
    void memoryIsRefusedBeforeItIsTakenAndGivenBackByStep() {
        try (Job job = new Job(host, 1)) {
            job.ints(1 << 20);
            try (Job step = job.step("Sorting", "Sort less")) {
                step.longs(1000);
                assertThatThrownBy(() -> step.doubles(1 << 20))
                        .isInstanceOf(BadInput.class)
                        .hasMessageContainingAll("Sorting needs at least 13 MB", "may use 8 MB", "Sort less");
            }
            assertThat(host.held).isEqualTo(4 << 20);
        }
        assertThat(host.held).isZero();
    }

    @Test
    void theStatusShowsTheInnermostPhase() {
        try (Job outer = new Job(host, 1).step("Training")) {
            outer.progress(1, 4);
            outer.step("Ranking").close();
        }
        assertThat(host.statuses)
                .containsExactly(
                        "linkpred: Training 0%",
                        "linkpred: Training 25%", "linkpred: Ranking 0%", "linkpred: Training 25%", "");
    }
}
