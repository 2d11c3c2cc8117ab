package linkpred.procedure;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import linkpred.testing.Database;
import linkpred.testing.Notation;
import linkpred.testing.Refusals;
import org.junit.jupiter.api.Test;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.QueryExecutionException;
import org.neo4j.graphdb.Transaction;

/** Whatever a config holds, a call gives a result or an argument error. */
class ConfigFuzzTest {
    private static final List<Object> PLAIN_VALUES = Arrays.asList(
            null,
            true,
            false,
            0,
            1,
            2,
            3,
            -1,
            0.5,
            0.1,
            0.999,
            1e-300,
            1e300,
            Long.MAX_VALUE,
            Long.MIN_VALUE,
            Double.NaN,
            Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY,
            "",
            " ",
            "*",
            "%s%n",
            "2",
            "P",
            "KNOWS",
            "VIEWED",
            "weight",
            "time",
            "name",
            "katz",
            "simRank",
            "supervised",
            "2015-13-45",
            "'`\"\\",
            "x".repeat(5000),
            LocalDate.MAX,
            Duration.ZERO,
            new byte[] {1});

    private final Random random = new Random(1);

    @Test
    void everyCallThatTakesAConfigSurvives() {
        Notation.create("a:P-b:P@1*1 b-c:P@2*2 c-d@3*0 a-e@3*1/VIEWED e-c@4*3 a-c@5*1 f");
        List<Map<String, Object>> calls = Database.run("""
                SHOW PROCEDURES YIELD name, argumentDescription AS arguments
                WHERE name STARTS WITH 'linkpred.' AND [a IN arguments | a.name] = ['config'] RETURN name""");
        int results = 0;
        int refusals = 0;
        for (Map<String, Object> call : calls) {
            List<String> keys = keysOf((String) call.get("name"));
            for (int trial = 0; trial < 100; trial++) {
                try (Transaction transaction = Database.get().beginTx()) {
                    Map<String, Object> config =
                            config(keys, transaction.getAllNodes().stream().toList());
                    try {
                        transaction
                                .execute("CALL " + call.get("name") + "($config)", Map.of("config", config))
                                .resultAsString();
                        results++;
                    } catch (QueryExecutionException error) {
                        assertThat(error.getStatusCode())
                                .as("%s %.300s: %s", call, config, error)
                                .isEqualTo(Refusals.ARGUMENT_ERROR);
                        assertThat(error.getMessage()).hasSizeBetween(20, 1500);
                        refusals++;
                    }
                }
            }
        }
        assertThat(results).isGreaterThan(100);
        assertThat(refusals).isGreaterThan(100);
    }

    private static List<String> keysOf(String procedure) {
        return Database.run("""
                        CALL linkpred.help() YIELD name, type, keys WHERE name = $name AND type = 'procedure'
                        UNWIND keys AS key RETURN key""", Map.of("name", procedure)).stream()
                .map(row -> (String) row.get("key"))
                .toList();
    }

    private Map<String, Object> config(List<String> keys, List<Node> nodes) {
        Map<String, Object> config = new HashMap<>();
        if (keys.contains("name")) {
            config.putAll(Map.of("name", "fuzz", "topK", 1));
        }
        for (int count = 1 + random.nextInt(2); count > 0; count--) {
            String key = keys.get(random.nextInt(keys.size()));
            config.put(random.nextInt(8) == 0 ? key.toUpperCase(Locale.ROOT) : key, value(nodes, 2));
        }
        return config;
    }

    private Object value(List<Node> nodes, int depth) {
        return switch (random.nextInt(depth == 0 ? 8 : 10)) {
            case 0 -> nodes.get(random.nextInt(nodes.size()));
            case 8 -> {
                List<Object> list = new ArrayList<>();
                random.ints(random.nextInt(3)).forEach(item -> list.add(value(nodes, depth - 1)));
                yield list;
            }
            case 9 ->
                random.nextBoolean() ? Map.of("measure", "katz") : List.of(nodes.subList(0, 2), nodes.subList(2, 4));
            default -> PLAIN_VALUES.get(random.nextInt(PLAIN_VALUES.size()));
        };
    }
}
