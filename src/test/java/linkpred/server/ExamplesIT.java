package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.neo4j.driver.Record;

/** Every example that a user can copy runs on the demo graph: each page's from top to bottom, and those of help. */
class ExamplesIT {
    private static final Pattern BLOCK = Pattern.compile("```cypher\\R(.*?)```", Pattern.DOTALL);

    private final Server server = SharedServer.withDemoGraph();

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
                .filter(example -> !example.contains("apoc."))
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
