package linkpred.bench;

import static linkpred.bench.Check.EXACT;

import it.unimi.dsi.fastutil.doubles.DoubleArrayList;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import linkpred.bench.Figure.Unit;
import linkpred.server.Server;

/** A real server with a 2 GB heap and the packaged jar, over Bolt. */
final class BoltSuite implements Suite {
    private static final List<String> GRAPHS = List.of("BlogCatalog", "loc-gowalla");
    private static final int PEOPLE = 21;
    private static final int LINKS_IN_COMMIT = 20;

    @Override
    public String name() {
        return "bolt";
    }

    @Override
    public String title() {
        return "A live server, over Bolt";
    }

    @Override
    public List<Job> jobs() {
        return List.of(
                Job.of("live", GRAPHS, BoltSuite::live),
                Job.of("writers", List.of("loc-gowalla"), BoltSuite::writers),
                Job.of("scale", List.of(Datasets.HUGE), BoltSuite::scale).onlyThere());
    }

    /** Commits new links between random nodes, and returns the time. */
    private static double commit(Remote server, Dataset data, int links, SplittableRandom random) {
        List<List<Integer>> pairs = new ArrayList<>();
        while (pairs.size() < links) {
            int u = random.nextInt(data.nodeCount);
            int v = random.nextInt(data.nodeCount);
            if (u != v && !data.linked(u, v)) {
                pairs.add(List.of(u, v));
            }
        }
        String create = "MERGE (node1)-[:LINK]-(node2)";
        return server.once(Statement.of(Statement.EACH_PAIR + create).with("pairs", pairs))
                .value();
    }

    /**
     * Asks two questions about each person in turn, the first of them just after a commit. Returns each one's median
     * time and its answers, from the last of several passes.
     */
    private static List<Outcome> afterCommits(
            Trial on,
            Remote server,
            List<Integer> people,
            IntFunction<Statement> first,
            IntFunction<Statement> second) {
        var random = new SplittableRandom();
        double end = Stopwatch.now() + 4 * on.effort.warmUp();
        while (true) {
            List<Outcome> firsts = new ArrayList<>();
            List<Outcome> seconds = new ArrayList<>();
            for (int person : people) {
                commit(server, on.data, 1, random);
                firsts.add(server.once(first.apply(person)));
                seconds.add(server.once(second.apply(person)));
            }
            if (Stopwatch.now() > end) {
                return List.of(median(firsts), median(seconds));
            }
        }
    }

    private static Outcome median(List<Outcome> runs) {
        return Outcome.of(
                Stopwatch.median(DoubleArrayList.toList(runs.stream().mapToDouble(Outcome::value))),
                Answer.join(runs.stream().map(Outcome::answer).toList()));
    }

    /** Most people have few links, and for them a query is little more than its round trip. Active ones have many. */
    private static void live(Trial on) {
        List<Integer> anyone = on.shuffledNodes().stream().limit(PEOPLE).toList();
        List<Integer> active = on.data.connectedNodes(PEOPLE);
        IntFunction<Statement> katz = person -> Statement.topTen("katz", person);
        try (Remote server = new Remote(on, on.data, Server.install())) {
            againstCypher(on, server, anyone, "a random person, on a new server", 1);
            server.once(Statement.predict(Map.of()));
            againstCypher(on, server, active, "an active person", 3);
            againstCypher(on, server, anyone, "a random person", 3);
            List<Outcome> walks = afterCommits(on, server, active, katz, katz);
            on.race("After a commit, top 10 by katz", walks.get(0), Check.topK(Check.ITERATIVE))
                    .against("warm", 0.5, walks.get(1));
        }
    }

    private static void againstCypher(Trial on, Remote server, List<Integer> people, String who, double target) {
        List<Outcome> both =
                afterCommits(on, server, people, person -> Statement.topTen("adamicAdar", person), HandWritten::topTen);
        on.race("After a commit, top 10 by adamicAdar for " + who, both.get(0), Check.topK(EXACT))
                .against("Cypher", target, both.get(1));
    }

    /** Two servers take the same commits in turn. On one the plugin follows the graph; the other has no plugin. */
    private static void writers(Trial on) {
        try (Remote following = new Remote(on, on.data, Server.install());
                Remote idle = new Remote(on, on.data, Server.install().withoutPlugin())) {
            var random = new SplittableRandom(4);
            var withPlugin = new DoubleArrayList();
            var without = new DoubleArrayList();
            double measureFrom = Stopwatch.now() + 4 * on.effort.warmUp();
            for (int turn = 0; Stopwatch.now() < measureFrom + 2 * on.effort.warmUp(); turn++) {
                if (turn % 200 == 0) {
                    following.once(Statement.of("CALL linkpred.describe() YIELD linkCount RETURN linkCount"));
                }
                long seed = random.nextLong();
                double slowed = commit(following, on.data, LINKS_IN_COMMIT, new SplittableRandom(seed));
                double plain = commit(idle, on.data, LINKS_IN_COMMIT, new SplittableRandom(seed));
                if (Stopwatch.now() > measureFrom) {
                    withPlugin.add(slowed);
                    without.add(plain);
                }
            }
            on.race(
                            "A commit of " + LINKS_IN_COMMIT + " links",
                            Outcome.of(Stopwatch.median(withPlugin), Answer.NONE),
                            Check.NONE)
                    .against("no plugin", 1 / 1.05, Outcome.of(Stopwatch.median(without), Answer.NONE));
        }
    }

    private record Scale(Outcome load, Figure bytes, Outcome top, Outcome write) {}

    /** Each figure for ten million links stands against that for one million, times the growth of the work. */
    private static void scale(Trial on) {
        Dataset tenth = Datasets.GENERATED.get(Datasets.SKEWED).get();
        Scale small = scale(on, tenth);
        Scale large = scale(on, on.data);
        double links = (double) on.data.size() / tenth.size();
        double steps = on.data.twoHopSteps() / tenth.twoHopSteps();
        Figure allowed = Figure.of(10.0 * on.data.size() + 32.0 * on.data.nodeCount, Unit.BYTES);
        on.race("The snapshot", Outcome.of(large.bytes()), Check.NONE)
                .against("10 bytes a link and 32 a node", 1, Outcome.of(allowed));
        grows(on, "The snapshot", large.bytes(), small.bytes(), links, "links");
        grows(on, "Reading the graph", large.load().figure(), small.load().figure(), links, "links");
        grows(on, "Top 1,000 by adamicAdar", large.top().figure(), small.top().figure(), steps, "two-step walks");
        grows(
                on,
                "Writing the top 3 of every node in batches",
                large.write().figure(),
                small.write().figure(),
                steps,
                "two-step walks");
    }

    private static void grows(Trial on, String job, Figure large, Figure small, double growth, String work) {
        on.race(job, Outcome.of(large), Check.NONE)
                .against(Datasets.SKEWED + ", scaled by the " + work, 1, Outcome.of(small.times(growth)));
    }

    private static Scale scale(Trial on, Dataset data) {
        try (Remote server = new Remote(on, data, Server.install())) {
            Outcome load = server.once(
                    Statement.of("CALL linkpred.describe() YIELD linkCount, bytes RETURN linkCount, bytes"));
            Statement topN = Statement.predict(Map.of("topN", 1000));
            server.once(topN);
            Outcome top = server.once(topN);
            Outcome write = server.once(Statement.of(
                    "CALL linkpred.write({name: 'bench', topK: 3, batchSize: 10000}) YIELD created RETURN created"));
            double stored = server.once(Statement.of("MATCH ()-[p:PREDICTED]->() RETURN count(p)"))
                    .answer()
                    .cells[0];
            if (load.answer().cells[0] != data.size()
                    || top.answer().size() != 1000
                    || stored != write.answer().cells[0]
                    || stored < 2.9 * data.nodeCount) {
                throw new IllegalStateException("Read " + load.answer().cells[0] + " links, and stored " + stored);
            }
            return new Scale(load, Figure.of(load.answer().cells[1], Unit.BYTES), top, write);
        }
    }
}
