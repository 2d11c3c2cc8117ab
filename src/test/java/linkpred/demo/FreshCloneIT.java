package linkpred.demo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import linkpred.server.Artifacts;
import linkpred.server.Command;
import linkpred.server.Installation;
import linkpred.server.Script;
import linkpred.server.Server;
import linkpred.testing.SharedData;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a newcomer does, from a git clone of what is committed: the demo command, and the jar in a server. */
@Tag("slow")
class FreshCloneIT {
    private static final String TEN_PREDICTIONS = "The likeliest new links:(\\R +[\\d.]+  .+ -- .+){10}";

    @TempDir
    private static Path folder;

    private static Path clone;

    @BeforeAll
    static void cloneAndBuild() {
        assumeTrue(Files.exists(Path.of(".git")), "this is not a git checkout");
        clone = folder.resolve("my clone");
        String url = Path.of("").toAbsolutePath().toUri().toString();
        Command.run(folder, List.of("git", "clone", url, clone.toString()));
        Command.maven(clone, "package", "-Dmaven.test.skip");
    }

    @Test
    void theJarDoesTheMainJobWithAuthenticationOn() {
        try (Server server = Server.install()
                .plugin(Artifacts.plugin(clone))
                .password("not-the-default")
                .start()) {
            server.run(Script.named("demo"));
            assertThat(server.run("CALL linkpred.katz()")).hasSize(100);
            server.run("CALL linkpred.train({model: 'friends', timeProperty: 'since'})");
            server.run("CALL linkpred.write({name: 'next', model: 'friends', topN: 20})");
            assertThat(server.run("MATCH ()-[link:PREDICTED]->() RETURN link")).hasSize(20);
        }
    }

    @Test
    void theDemoCommandPrintsPredictions() {
        assertThat(demo())
                .contains("synthetic")
                .containsPattern(TEN_PREDICTIONS)
                .doesNotContain("WARNING");
    }

    @Test
    void theDemoCommandTakesAFileAndAConfig() throws IOException {
        Path file = Files.writeString(folder.resolve("path.csv"), "source,target\na,b\nb,c\n");
        assertThat(demo("-Dedges=" + file, "-Dconfig={measure: 'commonNeighbors', directed: true}"))
                .containsPattern("links:\\R +1.00000  a -- c")
                .doesNotContain("WARNING");
    }

    @Test
    void theDemoCommandFailsOnAFaultyFile() throws IOException {
        Path file = Files.writeString(folder.resolve("faulty.csv"), "source,target\na\n");
        assertThatThrownBy(() -> demo("-Dedges=" + file))
                .hasMessageContaining("the target is missing")
                .hasMessageNotContaining("[ERROR]");
    }

    @Test
    void theDemoCommandReadsRealRatings() {
        assertThat(demo("-Dedges=" + SharedData.file("shops/movielens-ratings").toAbsolutePath()))
                .containsPattern("links:(\\R +[\\d.]+  User \\d+ -- Movie \\d+){10}");
    }

    private static String demo(String... options) {
        var arguments = new ArrayList<>(List.of("-Pdemo", "-Dserver.version=" + Installation.VERSION));
        arguments.addAll(List.of(options));
        return Command.maven(clone, arguments.toArray(String[]::new));
    }
}
