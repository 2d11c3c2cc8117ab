package linkpred.evaluate;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import linkpred.graph.Graph;
import linkpred.graph.History;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.oracle.Multigraph;
import linkpred.rank.Candidates;
import linkpred.run.Job;
import linkpred.testing.Jobs;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** KNOWS is predicted, M and N are evidence, and B is evidence that blocks. */
class MirrorsTest {
    private static final List<Role> ROLES = List.of(
            new Role("KNOWS", true, true, false),
            new Role("M", true, false, false),
            new Role("N", true, false, false),
            new Role("B", true, false, true));

    private final Job job = Jobs.of(1);
    private Multigraph written;

    private Splitter splitter(String notation, boolean directed) {
        written = Notation.parse(notation);
        Relationships all = new Relationships(ROLES, false, notation.contains("@"));
        for (Multigraph.Edge edge : written.relationships()) {
            int type = ROLES.stream().map(Role::type).toList().indexOf(edge.type());
            Number time = edge.properties().getOrDefault("time", Relationships.UNDATED);
            all.add(edge.from(), edge.to(), type, 1, time.doubleValue(), job);
        }
        Graph graph = Graph.of(new Nodes(LongStream.range(0, written.size()).toArray()), all, directed, job);
        return new Splitter(new History(graph, all, false), Candidates.all(graph), job);
    }

    private String evidenceOf(History history) {
        Relationships all = history.relationships();
        return IntStream.range(0, all.size())
                .filter(r -> !all.role(r).predicted())
                .mapToObj(r -> written.nodes().get(all.source(r)).name() + ">"
                        + written.nodes().get(all.target(r)).name()
                        + (all.time(r) == Relationships.UNDATED ? "" : "@" + (long) all.time(r)) + "/"
                        + all.role(r).type())
                .collect(Collectors.joining(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a>b b>c b>a/M c>b/M                           | false | c>b/M
            a>b b>c b>a/M c>b/M                           | true  | c>b/M
            a>b b>c a>b/M b>a/M a>b/N b>c/N               | false | b>c/N
            a>b b>c b>a/M a>c/M                           | false | b>a/M a>c/M
            a>b b>c b>a/B                                 | false | b>a/B
            a>b@1 b>c@2 b>a@7/M c>b/M                     | false | c>b@2/M
            a>b b>a c>d b>a/M a>b/M d>c/M                 | true  | a>b/M d>c/M
            a>b b>a c>d b>a/M a>b/M c>d/M                 | true  | b>a/M c>d/M
            a>b b>a c>d b>a/M a>b/M c>d/M d>c/M           | true  | b>a/M a>b/M c>d/M d>c/M
            """)
    void hidingALinkHidesWhatMirrorsIt(String graph, boolean directed, String left) {
        Pairs fromAToB = new Pairs(1);
        fromAToB.add(0, 1);
        assertThat(evidenceOf(
                        splitter(graph, directed).fixed(fromAToB, null, job).visible()))
                .isEqualTo(left);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a>b@1 b>c@3 b>a/M b>c/M                         | false | b>a@1/M
            a>b@4 b>a@2 b>c@3 a>b/M b>c/M                   | false | a>b@2/M
            a>b b>c@3 b>a/M b>c@1/M                         | false | b>a/M b>c@1/M
            a>b@1 b>c@3 b>c/M a>c/M                         | false | b>c/M a>c/M
            a>b@1 b>a@3 c>d@1 b>a/M a>b/M d>c/M             | true  | b>a@1/M d>c@1/M
            a>b@1 b>a@3 c>d@3 b>a/M a>b/M d>c/M c>d/M       | true  | b>a@1/M a>b@1/M
            """)
    void anUndatedMirrorAppearsWithItsLink(String graph, boolean directed, String visibleAtTwo) {
        Splitter splitter = splitter(graph, directed);
        assertThat(evidenceOf(splitter.byTime(2, 9, job).visible())).isEqualTo(visibleAtTwo);
        assertThat(evidenceOf(splitter.upTo(2, job))).isEqualTo(visibleAtTwo);
    }

    @Test
    void theShareIsOfPairsAndNotOfRelationships() {
        String nineteen = IntStream.range(0, 19)
                .mapToObj("z>n%1$d n%1$d>z/M z>n%1$d/M"::formatted)
                .collect(Collectors.joining(" "));
        assertThat(splitter(nineteen + " a>b/M b>a/M a>b/M", true).mirrors().types())
                .extracting(Mirrors.Mirror::type)
                .containsExactly("M");
        assertThat(splitter(nineteen + " a>b/M a>c/M", true).mirrors().types()).isEmpty();
    }

    @Test
    void storedMirrorsDateAnotherHistoryAlike() {
        Mirrors mirrors = splitter("a>b@1 b>a/M", true).mirrors();
        Splitter later = splitter("a>b@1 b>c@2 b>a/M c>b/M a>c/M", true);
        assertThat(later.mirrors().types()).isEmpty();
        assertThat(evidenceOf(mirrors.dated(later.history(), job))).isEqualTo("b>a@1/M c>b@2/M a>c/M");
    }
}
