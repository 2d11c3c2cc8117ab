package linkpred.feature;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import it.unimi.dsi.fastutil.doubles.DoubleList;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import linkpred.feature.cache.SortedIndex;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.graph.Patch;
import linkpred.graph.Relationships;
import linkpred.learn.Worlds;
import linkpred.run.Job;
import linkpred.testing.Jobs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A graph that is patched again and again, with all that its features have cached, against one that is built anew. */
class FeatureCacheTest {
    private final Job job = Jobs.of(2);

    private record Stored(long source, long target, int type, double weight, double time) {
        boolean joins(long one, long other) {
            return (source == one && target == other) || (source == other && target == one);
        }
    }

    /** The store, and its patched history. */
    private final class World {
        final Reading reading;
        final Random random;
        final int mostNodes;
        final TreeSet<Long> ids = new TreeSet<>();
        final List<Stored> stored = new ArrayList<>();
        History history;
        int now;

        World(Reading reading, int nodes, int links, long seed) {
            this.reading = reading;
            random = new Random(seed);
            mostNodes = nodes + nodes / 8;
            random.longs(nodes, 0, nodes).forEach(ids::add);
            Nodes all = nodes();
            while (stored.size() < links) {
                add(any(all), any(all));
            }
            history = scan();
        }

        Nodes nodes() {
            return new Nodes(ids.stream().mapToLong(id -> id).toArray());
        }

        long any(Nodes nodes) {
            return nodes.id((int) (nodes.count() * Math.pow(random.nextDouble(), 2)));
        }

        void add(long source, long target) {
            double time = random.nextInt(8) > 0
                    ? now++
                    : random.nextInt(3) > 0 ? random.nextInt(1 + now) : Relationships.UNDATED;
            if (source != target) {
                stored.add(new Stored(source, target, random.nextInt(7) / 3, random.nextInt(6) / 2.0, time));
            }
        }

        Relationships numbered(Nodes nodes, Predicate<Stored> passes) {
            var list = new Relationships(reading.roles(), reading.weighted(), reading.timed());
            stored.stream()
                    .filter(passes)
                    .forEach(one -> list.add(
                            nodes.indexOf(one.source), nodes.indexOf(one.target), one.type, one.weight, one.time, job));
            return list;
        }

        History scan() {
            Relationships all = numbered(nodes(), _ -> true);
            return new History(Graph.of(nodes(), all, reading.directed(), job), all, false);
        }

        void commit() {
            Nodes before = history.graph().nodes();
            long one = any(before);
            long other = any(before);
            Stored old = stored.get(random.nextInt(stored.size()));
            switch (random.nextInt(10)) {
                case 0 -> {
                    long gone = before.id(random.nextInt(before.count()));
                    ids.remove(gone);
                    stored.removeIf(each -> each.source == gone || each.target == gone);
                    other = one;
                }
                case 1 -> {
                    one = random.nextInt(mostNodes);
                    other = random.nextBoolean() ? one : other;
                    ids.add(one);
                    add(one, other);
                }
                case 2, 3 -> {
                    stored.remove(old);
                    one = old.source;
                    other = old.target;
                }
                case 4 -> {
                    one = old.target;
                    other = old.source;
                    add(one, other);
                }
                default -> add(one, other);
            }
            patch(one, other);
        }

        private void patch(long one, long other) {
            Nodes nodes = nodes();
            Pairs pairs = new Pairs(1);
            if (one != other) {
                pairs.add(nodes.indexOf(one), nodes.indexOf(other));
            }
            Patch patch =
                    new Patch(history.graph(), nodes, pairs, numbered(nodes, each -> each.joins(one, other)), job);
            history = patch.history(history, patch.graph(job), false, job);
        }
    }

    /** The shortlist of each source, and the features of all that are on it and of its neighbours. */
    private static List<Object> answers(History history, int[] sources) {
        try (Job call = Jobs.of(1)) {
            FeatureInput input = new FeatureInput(history, List.of(), null, null);
            FeatureExtractor extractor = FeatureExtractor.chosen(List.of(), input, Worlds.MEASURES, call);
            FeatureExtractor.Reader reader = extractor.reader(call);
            List<Object> answers = new ArrayList<>(List.of(extractor.names()));
            for (int source : sources) {
                IntList listed = new IntArrayList(reader.pick(source, 12, node -> node != source));
                DoubleList values = new DoubleArrayList();
                reader.describe(source, listed, (_, _, value) -> values.add(value));
                answers.addAll(List.of(listed, values));
            }
            return answers;
        }
    }

    private static List<String> contents(Relationships all) {
        return IntStream.range(0, all.size())
                .mapToObj(r -> List.of(all.source(r), all.target(r), all.type(r), all.weight(r), all.time(r))
                        .toString())
                .sorted()
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "false, false, false, 60, 150, 400",
        "true, true, true, 300, 600, 400",
        "false, true, true, 1500, 5000, 300",
        "true, false, true, 1500, 5000, 200"
    })
    void answersAfterAnyCommitsEqualThoseWithNothingCached(
            boolean directed, boolean weighted, boolean timed, int nodes, int links, int commits) {
        World world = new World(new Reading(directed, weighted, timed, true), nodes, links, nodes);
        for (int commit = 0; commit < commits; commit++) {
            History before = world.history;
            world.commit();
            int[] sources = world.random
                    .ints(3, 0, Math.min(before.graph().nodeCount(), world.ids.size()))
                    .toArray();
            // A call that began earlier still fills the pages that both graphs share.
            answers(before, sources);
            if (world.random.nextInt(3) > 0) {
                assertThat(answers(world.history, sources))
                        .as("commit " + commit)
                        .isEqualTo(answers(world.scan(), sources));
            }
        }
        assertThat(contents(world.history.relationships()))
                .isEqualTo(contents(world.scan().relationships()));
    }

    @Test
    void aCommitCostsNoPassOverTheGraph() {
        World world = new World(new Reading(true, true, true, true), 20_000, 60_000, 1);
        int[] sources = {7000};
        answers(world.history, sources);
        Nodes nodes = world.history.graph().nodes();
        world.add(nodes.id(7000), nodes.id(9000));
        world.patch(nodes.id(7000), nodes.id(9000));
        long inherited = world.history.graph().derived().bytes();

        answers(world.history, sources);

        assertThat(inherited).isGreaterThan(1 << 20);
        assertThat(world.history.graph().derived().bytes() - inherited).isLessThan(inherited / 50);
    }

    private RoundedClock rounded(double[] times) {
        return RoundedClock.of(exact(times));
    }

    private Clock exact(double[] times) {
        return new Clock(SortedIndex.of(1, _ -> _ -> times.clone(), job));
    }

    @ParameterizedTest
    @CsvSource({"1e9, 3", "-5e4, 1", "1e-3, 0.2"})
    void theRoundedClockIsNearTheExactOneDespiteAStrayDate(double scale, double power) {
        double[] times = new Random(2)
                .doubles(30_000)
                .map(share -> scale * (Math.pow(share, power) - 0.3))
                .toArray();
        times[0] = 1e300;
        times[1] = -1e300;
        Clock exact = exact(times);
        RoundedClock rounded = rounded(times);

        for (double time : times) {
            assertThat(rounded.age(time)).isCloseTo(exact.age(time), within(0.012 + 0.06 * exact.age(time)));
        }
    }

    @Test
    void theRoundedClockSeldomMovesAsLinksComeAndGo() {
        Random random = new Random(3);
        DoubleList times = new DoubleArrayList();
        double now = 1.2e9;
        while (times.size() < 40_000) {
            times.add(now += random.nextInt(600));
        }
        int moves = 0;
        RoundedClock last = rounded(times.toDoubleArray());
        for (int step = 0; step < 100; step++) {
            times.removeDouble(random.nextInt(times.size()));
            for (int link = 0; link < 10; link++) {
                times.add(now += random.nextInt(600));
            }
            RoundedClock next = rounded(times.toDoubleArray());
            moves += next.agreesWith(last) ? 0 : 1;
            last = next;
        }

        assertThat(moves).as("in 1,100 commits").isBetween(1, 11);
    }
}
