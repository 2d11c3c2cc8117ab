package linkpred.rank;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.Queue;
import linkpred.run.Job;
import linkpred.score.Scorer;

/**
 * The best k for each source, in the order of the sources. It works one stretch ahead of its reader, and only while asked
 * for more, so the whole answer is never held and a reader that stops ends the work. A part is valid until the next.
 */
final class TopK implements Iterator<Links> {
    private static final int COST_SAMPLES = 1024;
    private static final int ROWS_PER_STRETCH = 1 << 16;
    private static final int MOST_TASKS_PER_THREAD = 64;

    private final Candidates candidates;
    private final int k;
    private final Floor floor;
    private final Job job;
    private final RowRunner crew;
    private final int grain;
    private final Queue<Links> ready = new ArrayDeque<>();
    private Links[] parts = {};
    private int position;
    private int tasksPerThread = 1;

    TopK(Scorer scorer, Candidates candidates, Limits limits, Job job) {
        this.candidates = candidates;
        this.k = limits.topK();
        this.floor = Floor.at(limits.threshold());
        this.job = job;
        int count = candidates.sources().size();
        double meanCost = RowRunner.meanCost(candidates.sources()::get, 0, count, COST_SAMPLES, scorer::rowCost);
        job.requireWithinReach(meanCost * count, scorer.advice());
        this.crew = new RowRunner(
                candidates.sources()::get,
                () -> scorer.kernelForMany(meanCost * count, job),
                () -> new RowCollector(
                        candidates, scorer.noEvidence(), k, (source, target) -> true, RowCollector.End.SOURCE, job),
                job);
        this.grain = Math.max(1, Math.min(RowRunner.grain(meanCost), ROWS_PER_STRETCH / k));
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
            fillStretch();
        }
        return ready.remove();
    }

    private void fillStretch() {
        int count = candidates.sources().size();
        job.progress(position, count);
        int end = (int) Math.min(count, position + (long) grain * tasksPerThread * job.concurrency());
        int tasks = (end - position - 1) / grain + 1;
        parts = Arrays.copyOf(parts, Math.max(parts.length, tasks));
        for (int task = 0; task < tasks; task++) {
            parts[task] = parts[task] == null ? new Links(job) : parts[task];
            parts[task].cut(0);
            ready.add(parts[task]);
        }
        crew.fill(
                position,
                end,
                grain,
                at -> candidates.isSource(candidates.sources().get(at)) ? floor : null,
                (row, task) -> parts[task].addAll(row.sorted()));
        position = end;
        // Short stretches give the first rows soon; long ones keep the threads evenly busy.
        if (tasksPerThread < MOST_TASKS_PER_THREAD && (double) tasksPerThread * grain * k < ROWS_PER_STRETCH) {
            tasksPerThread *= 2;
        }
    }
}
