package linkpred.bench;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What the jobs on one graph share: its databases, its peers and the report. Each part starts when first needed. */
final class Fixture implements AutoCloseable {
    /** A job that takes more than this many times the baseline's time is reported. */
    private static final double MOST_SLOWDOWN = 1.1;

    final Dataset data;
    final Path jar;

    /** An earlier jar, which takes the place of the peers. */
    final Optional<Path> baseline;

    private final boolean withPeers;
    private final Report report;
    private final List<Runnable> closers = new ArrayList<>();
    private Embedded neo4j;
    private Embedded baselineNeo4j;
    private Python python;
    private Gds gds;
    private Job job;
    private Stopwatch stopwatch;

    Fixture(Dataset data, Path jar, Optional<Path> baseline, boolean withPeers, Report report) {
        this.data = data;
        this.jar = jar;
        this.baseline = baseline;
        this.withPeers = withPeers;
        this.report = report;
    }

    /** A job that fails becomes a row that says so, and the run goes on. */
    void run(Suite suite, Job job) {
        this.job = job;
        stopwatch = suite.stopwatch();
        report.forget(job, data.name);
        try {
            job.body().accept(this);
        } catch (RuntimeException | OutOfMemoryError e) {

            report.add(new Row(job.name(), data.name, job.name(), "", "", "", "FAILED: " + reason(e)));
        }
    }

    private static String reason(Throwable failure) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(ExceptionUtils.getRootCauseMessage(failure)), 300);
    }

    Embedded neo4j() {
        if (neo4j == null) {
            neo4j = new Embedded(data, jar);
            closers.add(neo4j::close);
        }
        return neo4j;
    }

    private Embedded baselineNeo4j() {
        if (baselineNeo4j == null) {
            baselineNeo4j = new Embedded(data, baseline.orElseThrow());
            closers.add(baselineNeo4j::close);
        }
        return baselineNeo4j;
    }

    /** Ours, and the baseline's if there is one. */
    List<Embedded> databases() {
        return baseline.isPresent() ? List.of(neo4j(), baselineNeo4j()) : List.of(neo4j());
    }

    Python python() {
        if (python == null || !python.isAlive()) {
            python = new Python(data);
            closers.add(python::close);
        }
        return python;
    }

    Gds gds() {
        if (gds == null) {
            gds = new Gds(data);
            closers.add(gds::close);
        }
        return gds;
    }

    /** A row without a peer. */
    void record(String label, String ours) {
        record(label, ours, "", "");
    }

    void record(String label, String ours, String theirs, String ratio) {
        report.add(new Row(job.name(), data.name, label, ours, theirs, ratio, ""));
    }

    /** Times us, and makes a row with each peer. Against a baseline, the first peer's check is used. */
    void time(String label, Function<Database, Task> ours, Peer first, Peer... others) {
        if (baseline.isPresent() || !withPeers) {
            time(label, ours, first.check());
            return;
        }
        List<Peer> peers = new ArrayList<>(List.of(others));
        peers.addFirst(first);
        List<Task> tasks = new ArrayList<>(List.of(ours.apply(neo4j())));
        Answer answer = tasks.getFirst().answer().get();
        List<Tuned> tuned = peers.stream().map(peer -> tune(peer, answer)).toList();
        tuned.forEach(peer -> tasks.add(peer.task()));
        double[] times = stopwatch.time(tasks);
        for (int peer = 0; peer < peers.size(); peer++) {
            add(
                    label,
                    times[0],
                    peers.get(peer).name(),
                    times[peer + 1],
                    tuned.get(peer).fault());
        }
    }

    /** Times a job that has no peer. The check is for a baseline's answer. */
    void time(String label, Function<Database, Task> job, Check check) {
        if (baseline.isPresent()) {
            compareWithBaseline(label, job, check);
            return;
        }
        Task ours = job.apply(neo4j());
        if (!check.equals(Check.NONE) && ours.answer().get().size() == 0) {
            throw new IllegalStateException(label + " has no rows");
        }
        record(label, Row.time(stopwatch.time(List.of(ours))[0]));
    }

    private record Tuned(Task task, Optional<String> fault) {}

    private static Tuned tune(Peer peer, Answer ours) {
        Tuned tuned = null;
        for (Supplier<Task> setting : peer.settings()) {
            Task task = setting.get();
            tuned = new Tuned(
                    task, peer.check().fault(ours, task.answer().get()).map(fault -> "DIFFERS: " + fault));
            if (tuned.fault().isEmpty()) {
                break;
            }
        }
        return tuned;
    }

    private void compareWithBaseline(String label, Function<Database, Task> job, Check check) {
        List<Task> tasks = List.of(job.apply(neo4j()), job.apply(baselineNeo4j()));
        Optional<String> fault = Optional.empty();
        if (!check.equals(Check.NONE)) {
            Answer theirs;
            try {
                theirs = tasks.getLast().answer().get();
            } catch (RuntimeException e) {
                // An earlier release may lack the measure, or refuse the job.
                record(label, "", "no answer from the baseline: " + reason(e), "");
                return;
            }
            fault = check.fault(tasks.getFirst().answer().get(), theirs).map(difference -> "DIFFERS: " + difference);
        }
        double[] times = stopwatch.time(tasks);
        if (times[0] > MOST_SLOWDOWN * times[1]) {
            // A quick timing is noisy, so a slowdown must show twice.
            times = Stopwatch.USUAL.time(tasks);
        }
        Optional<String> slower = Optional.of("SLOWER by " + Math.round(100 * (times[0] / times[1] - 1)) + "%");
        add(
                label,
                times[0],
                "baseline",
                times[1],
                fault.isEmpty() && times[0] > MOST_SLOWDOWN * times[1] ? slower : fault);
    }

    private void add(String label, double ours, String peer, double theirs, Optional<String> fault) {
        report.add(new Row(
                job.name(),
                data.name,
                label,
                Row.time(ours),
                peer + " " + Row.time(theirs),
                Row.ratio(theirs / ours),
                fault.orElse("")));
    }

    @Override
    public void close() {
        closers.forEach(Runnable::run);
    }
}
