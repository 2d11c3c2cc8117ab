package linkpred.server;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.neo4j.driver.Record;

@Tag("slow")
class StoredModelIT {
    private static final String PREDICT =
            "CALL linkpred.predict({model: 'friends'}) YIELD node1, node2, score RETURN node1.name, node2.name, score";

    @Test
    void aModelPredictsTheSameAfterARestartAndAfterDumpAndLoad(@TempDir Path dumps) {
        try (Server server = Server.install().heap("1g").start()) {
            server.run(Script.named("demo"));
            server.run("CALL linkpred.train({model: 'friends', timeProperty: 'since'})");
            List<Record> before = server.run(PREDICT);
            assertThat(before).hasSize(100);

            server.stop();
            server.admin("database", "dump", "neo4j", "--to-path=" + dumps);
            server.restart();
            assertThat(server.run(PREDICT)).isEqualTo(before);

            server.run("CALL linkpred.dropModel('friends')");
            server.stop();
            server.admin("database", "load", "neo4j", "--from-path=" + dumps, "--overwrite-destination");
            server.restart();
            assertThat(server.run(PREDICT)).isEqualTo(before);
        }
    }
}
