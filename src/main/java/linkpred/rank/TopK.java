package linkpred.rank;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import linkpred.run.Job;
import linkpred.score.Collector;
import linkpred.score.Floor;
import linkpred.score.ScoredPairs;
import linkpred.score.Scorer;
import org.jspecify.annotations.Nullable;

/**
 * The best k for each source, in the order of the sources. It works one batch ahead of its reader, and only while asked
 * for more, so the whole answer is never held and a reader that stops ends the work. A part is valid until the next.
 */
final class TopK implements Iterator<Links> {
    private static final int COST_SAMPLES = 1024;
    private static final int LINKS_PER_BATCH = 1 << 16;
    private static final int MOST_TASKS_PER_THREAD = 64;

    private final Candidates candidates;
    private final int k;
    private final Floor floor;
    private final Job job;
    private final RowRunner runner;
    private final int grain;
    private final Queue<ScoredPairs> ready = new ArrayDeque<>();
    private ScoredPairs[] parts = {};
    private int position;
    private int tasksPerThread = 1;

    TopK(Scorer scorer, Candidates candidates, Limits limits, Job job) {
        this.candidates = candidates;
        this.k = limits.topK();
        this.floor = Floor.at(limits.threshold());
        this.job = job;
        int count = candidates.sources().size();
        double meanCost = RowRunner.meanCost(
                0,
                count,
                COST_SAMPLES,
                at -> scorer.rowCost(candidates.sources().get(at)));

        this.runner = new RowRunner(() -> scorer.kernelForMany(meanCost * count, job), () -> new Reader(scorer), job);
        double cost = Forecast.of(scorer, candidates.sources(), meanCost * count, at -> runner.run(at, at + 1, 1));
        job.requireWithinReach(cost, scorer.advice());
        this.grain =
                Math.max(1, Math.min(RowRunner.grain(Math.max(1, cost / Math.max(1, count))), LINKS_PER_BATCH / k));
    }

    @Override
    public boolean hasNext() {
        return !ready.isEmpty() || position < candidates.sources().size();
    }

    @Override
    public Links next() {
        if (!hasNext()) {
            throw new NoSuchElementException();
        }
        if (ready.isEmpty()) {
            fillBatch();
        }
        return new Links(ready.remove());
    }

    private void fillBatch() {
        int count = candidates.sources().size();
        job.progress(position, count);
        int end = (int) Math.min(count, position + (long) grain * tasksPerThread * job.concurrency());
        int tasks = Math.ceilDiv(end - position, grain);
        parts = Arrays.copyOf(parts, Math.max(parts.length, tasks));
        for (int task = 0; task < tasks; task++) {
            parts[task] = parts[task] == null ? new ScoredPairs(job) : parts[task];
            parts[task].clear();
            ready.add(parts[task]);
        }
        runner.run(position, end, grain);
        position = end;
        // Short batches give the first rows soon; long ones keep the threads evenly busy.
        if (tasksPerThread < MOST_TASKS_PER_THREAD && (double) tasksPerThread * grain * k < LINKS_PER_BATCH) {
            tasksPerThread *= 2;
        }
    }

    private final class Reader implements RowRunner.Reader {
        private final RowCollector row;

        Reader(Scorer scorer) {
            row = new RowCollector(candidates, scorer.noEvidence(), k, (_, _) -> true, RowCollector.End.SOURCE, job);
        }

        @Override
        public @Nullable Collector start(int at) {
            int source = candidates.sources().get(at);
            row.start(source, floor);
            return candidates.isSource(source) ? row : null;
        }

        @Override
        public void finish(int at) {
            // The rows of the forecast come before any batch, and are not kept.
            if (parts.length > 0) {
                parts[(at - position) / grain].addAll(row.sorted());
            }
        }
    }
}
