package linkpred.demo;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import linkpred.demo.Labels.Sides;
import linkpred.server.Script;
import linkpred.server.Server;
import linkpred.server.SharedServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Record;

/** The two ways from a file into a stock server: the demo command's loader, and cypher/load-edges.cypher. */
class EdgeListIT {
    private static final String CLEAN = """
            source,target,weight,time
            Zoë,"Lee, Bo",1.5,2015-03-01
            Ada,007,2,2016-11-23 10:00Z
            007,C:\\dir\\,,
            """;
    private static final List<List<Object>> LINKS = List.of(
            Arrays.asList("007", "C:\\dir\\", null, null),
            List.of("Ada", "007", 2.0, ZonedDateTime.parse("2016-11-23T10:00Z")),
            List.of("Zoë", "Lee, Bo", 1.5, LocalDate.of(2015, 3, 1)));

    private final Server server = SharedServer.empty();

    @Test
    void theDemoLoadsEachRow() throws IOException {
        Loader.load(EdgeList.read(write(CLEAN), Sides.UNSAID), server);
        assertThat(links()).isEqualTo(LINKS);
        assertThat(server.run("MATCH (node:Node) RETURN node")).hasSize(5);
    }

    @Test
    void forRatingsTheDemoPrintsItemsForUsers() throws IOException {
        EdgeList ratings = EdgeList.read(write("userId,movieId,rating\n1,1,5\n2,1,4\n2,2,3\n"), Sides.UNSAID);
        Loader.load(ratings, server);
        for (Optional<Map<?, ?>> config :
                List.<Optional<Map<?, ?>>>of(Optional.empty(), Optional.of(Map.of("measure", "katz")))) {
            assertThat(Demo.predictions(server, ratings.labels(), config))
                    .singleElement()
                    .asString()
                    .endsWith("  User 1 -- Movie 2");
        }
    }

    @Test
    void theScriptLoadsEachRow() throws IOException {
        assertThat(runTheScript(CLEAN).get("created").asInt()).isEqualTo(3);
        assertThat(links()).isEqualTo(LINKS);
    }

    @ParameterizedTest
    @ValueSource(strings = {CLEAN, "source,target\na,b\na,b\nb,a\n", "source,target,time\na,a,1\na,b,1.5\na,b,2\n"})
    void aSecondRunOfTheScriptChangesNothing(String text) throws IOException {
        runTheScript(text);
        List<List<Object>> first = links();
        assertThat(runTheScript(text).get("created").asInt()).isZero();
        assertThat(links()).hasSize(3).isEqualTo(first);
    }

    @Test
    void theScriptAddsOnlyTheRowsThatAreNew() throws IOException {
        runTheScript("source,target,weight\na,b,1\n");
        runTheScript("source,target,weight\na,b,2\na,b,1\na,b,1\n");
        assertThat(links()).extracting(link -> link.get(2)).containsExactly(1.0, 1.0, 2.0);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\"C:\\dir\\\",b", "\"a\\\\b\",b", "\"a\",\"say \"\"\\\\\"\"\"", "a,\"\\\\host\\share\""})
    void theScriptSaysWhyItCannotKeepABackslashWithinQuotes(String row) throws IOException {
        assertThat(runTheScript("source,target\nx,y\n" + row + "\n")
                        .get("problem")
                        .asString())
                .contains("backslash");
        assertThat(server.run("MATCH (node) RETURN node")).isEmpty();
    }

    private Record runTheScript(String text) throws IOException {
        write(text);
        return server.run(Script.named("load-edges")).getFirst();
    }

    private Path write(String text) throws IOException {
        return Files.writeString(server.home().resolve("import").resolve("edges.csv"), text);
    }

    private List<List<Object>> links() {
        return server.run("""
                MATCH (a:Node)-[r:LINK]->(b:Node)
                RETURN [a.name, b.name, r.weight, r.time] AS link ORDER BY link""").stream().map(row -> row.get(0).asList()).toList();
    }
}
