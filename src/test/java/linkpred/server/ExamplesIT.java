package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.driver.Record;

/**
 * Every example that a user can copy runs on the demo graph, under Cypher 5 and 25: each page's from top to bottom, and
 * those of help.
 */
@ParameterizedClass
@ValueSource(ints = {5, 25})
class ExamplesIT {
    private static final Pattern BLOCK = Pattern.compile("```cypher\\R(.*?)```", Pattern.DOTALL);

    private final Server server = SharedServer.withDemoGraph();

    @Parameter
    int cypher;

    @BeforeParameterizedClassInvocation
    static void chooseTheLanguage(int cypher) {
        SharedServer.defaultTo(cypher);
    }

    @AfterAll
    static void restoreTheLanguage() {
        SharedServer.defaultTo(5);
    }

    static List<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(Path.of("docs"))) {
            return Stream.concat(Stream.of(Path.of("README.md")), docs.sorted())
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList();
        }
    }

    @ParameterizedTest
    @MethodSource("pages")
    void page(Path page) throws IOException {
        BLOCK.matcher(Files.readString(page))
                .results()
                .map(block -> block.group(1))
                .forEach(this::assertRuns);
    }

    @Test
    void help() {
        List<Record> entries = server.run("CALL linkpred.help() YIELD example");
        assertThat(entries).isNotEmpty();
        entries.forEach(entry -> assertRuns(entry.get("example").asString()));
    }

    private void assertRuns(String example) {
        assertThatCode(() -> server.run(new Script(example))).as("%s", example).doesNotThrowAnyException();
    }
}
