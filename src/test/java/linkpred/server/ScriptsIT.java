package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The scripts in cypher/, as they are, through the real cypher-shell in one database, under Cypher 5 and 25. */
@ParameterizedClass
@ValueSource(ints = {5, 25})
class ScriptsIT {
    /** A pattern for what each script prints, the demo aside. */
    private static final Map<String, String> PRINTS = Map.of(
            "coauthors.cypher", "author, other, score\\R\"Abe\", \"Dora\", 1.2209",
            "evaluate-and-train.cypher", "person, other, probability\\R\".*\", 0\\.\\d+",
            "load-edges.cypher", "created, problem\\R2, NULL",
            "measures.cypher", "\"commonNeighbors\", 5.0",
            "nightly.cypher", "suggestion, score(\\R\".*\", [\\d.E-]+){10}",
            "people-you-may-know.cypher", "via(\\R\"(?!Alan).*]){5}",
            "products.cypher", "\"Ana\", \"Lantern\", [\\d.]+, TRUE",
            "who-to-follow.cypher", "followsYou\\R\"max\", .*\\R\"noa\", .*\\R\"lou\", [\\d.]+, TRUE");

    private static Server server;

    @Parameter
    int cypher;

    @BeforeParameterizedClassInvocation
    static void loadTheDemoGraph(int cypher) throws IOException {
        SharedServer.defaultTo(cypher);
        server = SharedServer.empty();
        Files.writeString(server.home().resolve("import").resolve("edges.csv"), "source,target\na,b\nb,c\n");
        shell("demo.cypher");
    }

    @AfterAll
    static void restoreTheLanguage() {
        SharedServer.defaultTo(5);
    }

    static List<String> scripts() throws IOException {
        try (Stream<Path> files = Files.list(Script.FOLDER)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.equals("demo.cypher"))
                    .sorted()
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("scripts")
    void runsAndPrintsItsResult(String script) throws IOException {
        assertThat(shell(script)).containsPattern(PRINTS.get(script));
    }

    private static String shell(String script) throws IOException {
        var command = new ArrayList<>(Installation.java(server.home().resolve("shell.args"), Artifacts.cypherShell()));
        command.addAll(List.of("-XX:TieredStopAtLevel=1", "org.neo4j.shell.Main", "--format", "plain"));
        command.addAll(List.of("-a", server.boltUrl(), "-u", Server.USER, "-p", SharedServer.PASSWORD, "-f", script));
        return Command.run(Script.FOLDER, command);
    }
}
