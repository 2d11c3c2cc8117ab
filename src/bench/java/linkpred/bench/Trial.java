package linkpred.bench;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.DoubleSupplier;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** What the jobs on one graph share: its database, its peers and the report. Each part starts when first needed. */
final class Trial implements AutoCloseable {
    private static final int TURNS = 7;
    /** The graph as it is in its file. */
    final Dataset given;

    /** The graph as it is in the store. */
    final Dataset data;

    final Effort effort;
    final Stopwatch stopwatch;
    final Python python;
    final Report report;
    final Path folder = Files.createTempDirectory("linkpred-bench");

    private final boolean withPeers;
    private Embedded neo4j;
    private Gds gds;
    private String suite;

    Trial(Dataset given, Dataset data, Effort effort, boolean withPeers, Report report) throws IOException {
        this.given = given;
        this.data = data;
        this.effort = effort;
        this.withPeers = withPeers;
        this.report = report;
        stopwatch = new Stopwatch(effort);
        python = new Python(data, folder, effort);
    }

    /** A job that fails becomes a row that says so, and the run goes on. */
    void run(String suite, Job job) {
        this.suite = suite;
        report.forget(suite, job.name(), data.name);
        try {
            job.body().accept(this);
        } catch (Stopwatch.Capped e) {
            record(job.name(), Outcome.capped(e.cap));
        } catch (RuntimeException e) {
            fail(job.name(), reason(e));
        }
    }

    Embedded neo4j() {
        if (neo4j == null) {
            neo4j = new Embedded(data, folder, stopwatch);
        }
        return neo4j;
    }

    Gds gds() {
        if (gds == null) {
            gds = new Gds(neo4j(), stopwatch, data);
        }
        return gds;
    }

    /** Our warm time. */
    Outcome ours(Statement statement) {
        return neo4j().warm(statement);
    }

    /** Our mean time for a question about each source. Other nodes do the warming up, so that no solve is reused. */
    Outcome firstTimes(List<Integer> sources, IntFunction<Statement> question) {
        Iterator<Integer> others =
                data.wander().filter(node -> !sources.contains(node)).iterator();
        neo4j().answer(question.apply(others.next()));
        stopwatch.steady(() -> neo4j().once(question.apply(others.next())).value());
        List<Outcome> runs = sources.stream()
                .map(source -> neo4j().once(question.apply(source)))
                .toList();
        Answer answers = Answer.join(runs.stream().map(Outcome::answer).toList());
        return Outcome.of(runs.stream().mapToDouble(Outcome::value).sum(), answers)
                .per(runs.size());
    }

    List<Integer> shuffledNodes() {
        List<Integer> nodes =
                new ArrayList<>(IntStream.range(0, data.nodeCount).boxed().toList());
        Collections.shuffle(nodes, new Random(3));
        return nodes;
    }

    /** A row without a peer. */
    void record(String job, Outcome ours) {
        report.add(new Row(suite, job, data.name, ours.figure(), "", null, Row.NO_TARGET, null));
    }

    void fail(String job, String fault) {
        report.add(new Row(suite, job, data.name, null, "", null, Row.NO_TARGET, fault));
    }

    Race race(String job, Outcome ours, Check check) {
        return new Race(job, ours, check, null);
    }

    /**
     * A close race, in which both sides are timed several times in turn, so that they meet the machine in the same
     * state.
     */
    Race raceInTurns(String job, Answer answer, DoubleSupplier ourTime, Check check) {
        return new Race(job, Outcome.of(ourTime.getAsDouble(), answer), check, ourTime);
    }

    static String reason(RuntimeException e) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(ExceptionUtils.getRootCauseMessage(e)), 300);
    }

    /** Our outcome at one job, which makes a row with each peer. */
    final class Race {
        private final String job;
        private final Outcome ours;
        private final Check check;

        /** Null unless the sides take turns. */
        private final DoubleSupplier ourTime;

        private Race(String job, Outcome ours, Check check, DoubleSupplier ourTime) {
            this.ourTime = ourTime;
            this.job = job;
            this.ours = ours;
            this.check = check;
        }

        void against(String peer, double target, Supplier<Outcome> run) {
            if (!withPeers) {
                record(job, ours);
                return;
            }
            try {
                Outcome theirs = run.get();
                if (ourTime == null) {
                    against(peer, target, theirs);
                } else {
                    takeTurns(peer, target, run, theirs.answer());
                }
            } catch (Stopwatch.Capped e) {
                against(peer, target, Outcome.capped(e.cap));
            } catch (RuntimeException e) {
                report.add(new Row(suite, job, data.name, ours.figure(), peer, null, target, reason(e)));
            }
        }

        private void takeTurns(String peer, double target, Supplier<Outcome> run, Answer theirAnswer) {
            var ourTimes = new DoubleArrayList();
            var theirTimes = new DoubleArrayList();
            for (int turn = 0; turn < TURNS; turn++) {
                ourTimes.add(ourTime.getAsDouble());
                theirTimes.add(run.get().value());
            }
            race(job, Outcome.of(Stopwatch.median(ourTimes), ours.answer()), check)
                    .against(peer, target, Outcome.of(Stopwatch.median(theirTimes), theirAnswer));
        }

        /** Against an outcome that is at hand. */
        void against(String peer, double target, Outcome theirs) {
            String fault =
                    theirs.capped() ? null : check.fault(ours.answer(), theirs).orElse(null);
            report.add(new Row(suite, job, data.name, ours.figure(), peer, theirs.figure(), target, fault));
        }

        /** An iterative peer at the loosest tolerance, in powers of ten, at which it gives our answer. */
        void againstConverged(String peer, double target, double loosest, DoubleFunction<Outcome> run) {
            double[] tolerance = {loosest};
            against(peer, target, () -> {
                for (; ; tolerance[0] /= 10) {
                    Outcome theirs = run.apply(tolerance[0]);
                    if (tolerance[0] < 1e-14
                            || check.fault(ours.answer(), theirs).isEmpty()) {
                        return theirs;
                    }
                }
            });
        }
    }

    @Override
    public void close() throws IOException {
        python.close();
        if (neo4j != null) {
            neo4j.close();
        }
        PathUtils.deleteDirectory(folder);
    }
}
