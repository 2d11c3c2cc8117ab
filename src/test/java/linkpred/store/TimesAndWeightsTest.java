package linkpred.store;

import static linkpred.testing.Refusals.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import linkpred.store.cache.SnapshotCache;
import linkpred.testing.Database;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Times and weights are judged alike by a scan, a patch and the reading of a neighbourhood. */
class TimesAndWeightsTest {
    private static final String NEAR_A =
            "MATCH (a {name: 'a'}) CALL linkpred.adamicAdar({sources: a, %s}) YIELD score RETURN score";

    /** a-z-b with these properties, beside enough other links with the first that reading around a is cheaper than a scan. */
    private static void create(String az, String bz) {
        Database.empty();
        Database.run(
                "CREATE ({name: 'a'})-[:KNOWS {%s}]->({name: 'z'})<-[:KNOWS {%s}]-({name: 'b'})".formatted(az, bz));
        Database.run("CREATE (x {name: 'far'}), (y) WITH * UNWIND range(1, 1000) AS i CREATE (x)-[:KNOWS {%s}]->(y)"
                .formatted(az));
        SnapshotCache.clear();
    }

    private static List<Map<String, Object>> nearA(String keys) {
        return Database.run(NEAR_A.replace("%s", keys));
    }

    private static void assertRefusedEverywhere(String keys, String... parts) {
        assertRefused("CALL linkpred.katz({" + keys + "})", parts);
        assertRefused(NEAR_A.replace("%s", keys), parts);
        assertRefused("MATCH (a {name: 'a'}), (b {name: 'b'}) RETURN linkpred.jaccard(a, b, {" + keys + "})", parts);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        localdatetime('2020-12-31T10:00')    | date('2020-12-31')           | 1
        '2020-12-31 23:59:59.999'            | '2020-12-31'                 | 1
        datetime('2021-01-01T00:30+01:00')   | ' 2020/12/31 '               | 1
        date('2021-01-01')                   | date('2020-12-31')           | 0
        localdatetime('2020-12-31T10:00')    | datetime('2020-12-31T00:00') | 0
        '2020-12-31 10:00'                   | '2020-12-31 00:00'           | 0
        """)
    void aDateAsALimitTakesInItsDay(String time, String asOf, int rows) {
        create("t: date('1969-12-31')", "t: " + time);
        String keys = "timeProperty: 't', asOf: " + asOf;
        assertThat(nearA(keys)).hasSize(rows);
        assertThat(Database.run("CALL linkpred.describe({" + keys
                        + "}) YIELD config CALL linkpred.adamicAdar(config) YIELD score RETURN score"))
                .hasSize(rows);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        t: 1262304000         | t: 1420070400         | timeProperty: 't', asOf: 2020               | 2020;from 1262304000 to 1420070400
        t: date('2010-01-01') | t: date('2015-01-01') | timeProperty: 't', asOf: '2009-12-31'       | 2009-12-31,;2010-01-01;2015-01-01
        t: 5                  | other: 1              | timeProperty: 't', asOf: 4.5                | 4.5;from 5 to 5
        t: 1262304000000      | t: 1420070400         | timeProperty: 't'                           | 1262304000000;1420070400 ;seconds;milliseconds
        t: '1262304000'       | t: '1420070400000'    | timeProperty: 't', asOf: 1577836800         | 1262304000 ;1420070400000
        t: 1262304000000      | t: 1420070400000000   | timeProperty: 't'                           | milliseconds;microseconds
        t: 1262304000         | t: 1420070400         | timeProperty: 't', asOf: 1300000000000      | 1300000000000;Give it in epoch seconds
        t: 1262304000000      | t: 1420070400000      | timeProperty: 't', asOf: 1577836800         | 1577836800;Give it in epoch milliseconds
        w: 5                  | w: 5                  | relationshipWeightProperty: 'W', defaultWeight: 1 | 'W';Did you mean 'w'
        weight: 5             | other: 1              | relationshipWeightProperty: 'wieght', defaultWeight: 0 | Did you mean 'weight'
        w: 5                  | w: 5                  | relationshipWeightProperty: 'name', defaultWeight: 1 | no relationship of the graph has it
        weight: 5             | Weight: 5             | relationshipWeightProperty: 'weight'        | The KNOWS relationship;Did you mean 'Weight'
        w: 5                  | w: 5                  | relationshipWeightProperty: 'W'             | The KNOWS relationship;Did you mean 'w'
        w: 5                  | w: 5                  | blockedBy: '*'                              | `blockedBy` is '*'
        w: 5                  | w: 5                  | BLOCKEDBY: ['*']                            | `blockedBy` is '*'
        """)
    void isRefused(String az, String bz, String keys, String parts) {
        create(az, bz);
        assertRefusedEverywhere(keys, parts.split(";"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        timeProperty: 't'                                 | r.t = 1420070400000 | milliseconds
        timeProperty: 't'                                 | r.t = date()        | numbers and dates
        timeProperty: 't', asOf: 1262304000               | r.t = 1262304001    | before every dated
        relationshipWeightProperty: 'w', defaultWeight: 1 | r.w = null          | no relationship of the graph has it
        """)
    void aCommitThatSpoilsTheGraphIsRefusedUntilItIsUndone(String keys, String change, String part) {
        create("t: 1420070400", "t: 1262304000, w: 2");
        String whole = "CALL linkpred.describe({" + keys + "}) YIELD linkCount RETURN linkCount";
        var before = Database.run(whole);
        Database.run("CALL linkpred.jaccard({" + keys + "})");
        Database.run("MATCH ({name: 'b'})-[r]->() SET " + change);
        assertRefusedEverywhere(keys, part);
        Database.run("MATCH ({name: 'b'})-[r]->() SET r = {t: 1262304000, w: 2}");
        assertThat(Database.run(whole)).isEqualTo(before);
    }

    @Test
    void numbersThatFillTheGapBetweenTwoUnitsAreOneRange() {
        create("t: 400000000", "t: 400000000000");
        Database.run("CREATE ()-[:KNOWS {t: 40000000000}]->()");
        assertThat(nearA("timeProperty: 't'")).hasSize(1);
        Database.run("MATCH ()-[r {t: 40000000000}]->() DELETE r");
        assertRefusedEverywhere("timeProperty: 't'", "milliseconds");
    }

    @Test
    void aNeighbourhoodWithoutThePropertyStillAnswersWithoutAScan() {
        create("other: 1", "other: 1");
        Database.run("MATCH ({name: 'far'})-[r]->() SET r.w = 2, r.t = 3");
        assertThat(nearA("relationshipWeightProperty: 'w', defaultWeight: 1, timeProperty: 't', asOf: 3"))
                .hasSize(1);
        assertThat(SnapshotCache.bytes()).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"w = -1", "w = null", "t = 'never'", "t = 1420070400000"})
    void aBadValueFarFromTheSourcesNeverFailsThem(String change) {
        create("w: 1, t: 1262304000", "w: 1, t: 1262304000");
        String keys = "relationshipWeightProperty: 'w', timeProperty: 't'";
        var right = nearA(keys);
        for (boolean cached : List.of(false, true)) {
            Database.run("MATCH ()-[r]->() SET r = {w: 1, t: 1262304000}");
            SnapshotCache.clear();
            if (cached) {
                Database.run("CALL linkpred.jaccard({" + keys + "})");
            }
            Database.run("MATCH ({name: 'far'})-[r]->() WITH r LIMIT 1 SET r." + change);
            // Enough calls for several to find that a load is due.
            for (int call = 0; call < 100; call++) {
                assertThat(nearA(keys)).hasSize(1).isEqualTo(right);
            }
            String part = change.contains("null") ? "'w'" : "`" + change.charAt(0) + "`";
            assertRefused("CALL linkpred.jaccard({" + keys + "})", part);
            assertRefused(NEAR_A.replace("'a'", "'far'").replace("%s", keys), part);
        }
    }
}
