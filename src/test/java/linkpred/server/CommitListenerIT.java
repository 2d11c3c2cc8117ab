package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Listening to commits takes none of their memory. */
@Tag("slow")
class CommitListenerIT {
    private static final String TEN = "{a: i, b: i, c: i, d: i, e: i, f: i, g: i, h: i, j: i, k: 'text' + i}";

    @Test
    void largeCommitsFitAfterAScanAsBeforeIt() {
        assumeThat(Installation.VERSION)
                .as("earlier releases prepare everything for any listener")
                .doesNotStartWith("2025.");

        try (Server server = Server.install()
                .heap("512m")
                .setting("db.memory.transaction.max", "64m")
                .start()) {
            server.run("CREATE (:P)-[:KNOWS]->(:P)-[:KNOWS]->(:P)");
            for (String call :
                    List.of("RETURN 1", "CALL linkpred.katz({nodeLabels: 'P', relationshipTypes: 'KNOWS'})")) {
                server.run("UNWIND range(1, 30000) AS i CALL (i) { CREATE (:Other " + TEN
                        + ") } IN TRANSACTIONS OF 2000 ROWS");
                assertThat(server.run(call)).isNotEmpty();
                server.run("MATCH (n:Other) DELETE n");
                assertThat(server.run("MATCH (n:Other) RETURN n LIMIT 1")).isEmpty();
            }
        }
    }
}
