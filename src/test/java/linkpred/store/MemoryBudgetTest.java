package linkpred.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import linkpred.graph.Derived;
import linkpred.run.Job;
import linkpred.run.Settings;
import linkpred.store.cache.SnapshotCache;
import linkpred.store.read.Detail;
import linkpred.testing.Database;
import linkpred.testing.Jobs;
import linkpred.testing.Notation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.neo4j.graphdb.Transaction;

/** Memory is only counted here, never allocated. */
class MemoryBudgetTest {
    @Test
    void whatWasReleasedCanBeReservedAgain() {
        try (Transaction transaction = Database.get().beginTx();
                Reading reading = new Reading(transaction)) {
            long free = reading.job.freeBytes();
            long most = free - free / 100;
            for (int round = 0; round < 3; round++) {
                reading.job.reserve(most);
                assertThat(reading.store.kernel.memoryTracker().estimatedHeapMemory())
                        .isGreaterThanOrEqualTo(most);
                reading.job.release(most);
            }
            assertThat(reading.job.freeBytes()).isEqualTo(free);
        }
    }

    /** A snapshot that a call is using counts as the calls' memory from when the cache lets go of it until the statement ends. */
    @ParameterizedTest
    @ValueSource(strings = {"superseded", "dropped", "derived values dropped"})
    void whatACallKeepsAliveIsCounted(String fate) {
        Notation.create("a-b b-c");
        SnapshotCache.clear();
        long large = Settings.CACHE_BYTES * 2 / 3;
        try (Transaction other = Database.get().beginTx();
                Reading next = new Reading(other)) {
            long most = next.job.freeBytes() - large / 2;
            Reading.committed(Map.of());
            try (Transaction open = Database.get().beginTx();
                    Reading unread = new Reading(open)) {
                Job neverClosed = unread.store.job(1);
                Derived derived = unread.reader(Map.of())
                        .whole(Detail.LINKS, neverClosed)
                        .graph()
                        .derived();
                derived.grew(large);
                next.job.reserve(most);
                next.job.release(most);
                switch (fate) {
                    case "superseded" -> {
                        Database.run("CREATE ()-[:KNOWS]->()");
                        Reading.committed(Map.of());
                    }
                    case "dropped" -> SnapshotCache.clear();
                    default -> derived.clear();
                }
                assertThatThrownBy(() -> next.job.reserve(most)).hasMessageContaining("Try again");
            }
            next.job.reserve(most);
            assertThat(next.job.heldBytes()).isEqualTo(most);
        }
    }

    @Test
    void ofClearedValuesOnlyThoseThatACallFetchedAreCounted() {
        Notation.create("a-b b-c");
        SnapshotCache.clear();
        Derived derived = Reading.committed(Map.of()).graph().derived();
        long large = Settings.CACHE_BYTES / 3;
        for (String key : List.of("fetched", "unused")) {
            derived.get(key, Jobs.of(1), step -> {
                step.reserve(large);
                return key;
            });
        }
        try (Transaction other = Database.get().beginTx();
                Reading next = new Reading(other);
                Transaction open = Database.get().beginTx();
                Reading unread = new Reading(open)) {
            unread.reader(Map.of()).whole(Detail.LINKS, unread.job);
            assertThat(derived.<String>get("fetched", unread.job, _ -> "computed again"))
                    .isEqualTo("fetched");
            derived.clear();
            next.job.reserve(next.job.freeBytes() - large * 3 / 2);
            assertThatThrownBy(() -> next.job.reserve(large)).hasMessageContaining("Try again");
        }
    }

    @Test
    void changesHoldTheirMemoryUntilTheirTransactionEnds() {
        try (Transaction other = Database.get().beginTx();
                Reading waiting = new Reading(other)) {
            long most = waiting.job.freeBytes() * 2 / 3;
            try (Transaction writer = Database.get().beginTx()) {
                try (Reading write = new Reading(writer)) {
                    write.store.reserveForChanges(most);
                }
                try (Reading next = new Reading(writer)) {
                    assertThat(next.job.freeBytes()).isLessThan(most);
                }
                assertThatThrownBy(() -> waiting.job.reserve(most)).hasMessageContaining("Try again");
            }
            waiting.job.reserve(most);
            assertThat(waiting.job.heldBytes()).isEqualTo(most);
        }
    }
}
