package linkpred.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** What the jar holds, and that a server has nothing to say against it. */
class JarIT {
    /** How the notice names each shaded package. All are under the Apache License 2.0: check that of a new one. */
    private static final Map<String, String> CREDITS = Map.of(
            "commons", "Apache Commons",
            "ejml", "Efficient Java Matrix Library",
            "gson", "Gson",
            "pabeles", "Peter Abeles",
            "unimi", "fastutil");

    @AutoClose
    private final JarFile jar = new JarFile(Artifacts.plugin(Path.of(".")).toFile());

    JarIT() throws IOException {}

    @Test
    void allThatItHoldsIsUnderOurOwnName() {
        assertThat(files()).isNotEmpty().allMatch(name -> name.matches("linkpred/.*|META-INF/(?!.*\\.class$).*"));
    }

    @Test
    void itCarriesTheLicenceAndTheNoticeOfAllThatItShades() throws IOException {
        assertThat(text("META-INF/LICENSE")).isEqualTo(Files.readString(Path.of("LICENSE")));
        List<String> shaded = files().stream()
                .filter(name -> name.startsWith("linkpred/shaded/"))
                .map(name -> name.split("/", -1)[2])
                .distinct()
                .toList();
        assertThat(shaded).containsExactlyInAnyOrderElementsOf(CREDITS.keySet());
        assertThat(text("META-INF/NOTICE")).contains(CREDITS.values());
    }

    @Test
    void aServerLogsNoWarningOfOursOrOfALibraryInTheJar() throws IOException {
        Server server = SharedServer.withDemoGraph();
        // These two use EJML.
        server.run("CALL linkpred.commuteTime({topN: 5})");
        server.run("CALL linkpred.train({model: 'friends', timeProperty: 'since'})");
        for (String log : List.of("console.log", "logs/debug.log")) {
            assertThat(Files.readAllLines(server.home().resolve(log)))
                    .as(log)
                    .isNotEmpty()
                    .filteredOn(line -> line.matches(".*\\b(WARN|WARNING|ERROR)\\b.*"))
                    // The server's own folder is named linkpred-neo4j.
                    .noneMatch(line -> line.matches("(?i).*(linkpred(?!-neo4j)|ejml).*"));
        }
    }

    private List<String> files() {
        return jar.stream()
                .filter(entry -> !entry.isDirectory())
                .map(JarEntry::getName)
                .toList();
    }

    private String text(String name) throws IOException {
        try (var bytes = jar.getInputStream(jar.getEntry(name))) {
            return new String(bytes.readAllBytes(), UTF_8);
        }
    }
}
