package linkpred.procedure;

import static linkpred.testing.Database.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** The help lists what the server has, and the reference lists what the help has. */
class ReferenceTest {
    private static final Path REFERENCE = Path.of("docs", "reference.md");
    private static final Pattern KEY_ROW = Pattern.compile("(?m)^\\| `(\\w+)` \\| ([^|]+) \\| ([^|]+) \\|");

    private static Set<Object> column(String cypher) {
        return run(cypher).stream().flatMap(row -> row.values().stream()).collect(Collectors.toSet());
    }

    @Test
    void theHelpListsEveryCall() {
        for (String type : List.of("procedure", "function")) {
            assertThat(column("CALL linkpred.help() YIELD name, type WHERE type = '" + type + "' RETURN name"))
                    .isNotEmpty()
                    .isEqualTo(column("SHOW " + type + "s YIELD name WHERE name STARTS WITH 'linkpred.' RETURN name"));
        }
    }

    @Test
    void theHelpSearchesNamesAndThenKeys() {
        assertThat(column("CALL linkpred.help('KATZ') YIELD name RETURN name")).containsExactly("linkpred.katz");
        assertThat(column("CALL linkpred.help('batchsize') YIELD name RETURN name"))
                .containsExactly("linkpred.write");
        assertThat(column("CALL linkpred.help('no such thing') YIELD name RETURN name"))
                .isEmpty();
    }

    @Test
    void theReferenceHasEachKeyAsItIsDefinedAndNoOther() throws IOException {
        assertThat(KEY_ROW.matcher(Files.readString(REFERENCE))
                        .results()
                        .<Object>map(row -> row.group(1) + " (" + row.group(2) + "): " + row.group(3))
                        .distinct())
                .containsExactlyInAnyOrderElementsOf(
                        column("CALL linkpred.help('linkpred') YIELD keys UNWIND keys AS key "
                                + "RETURN key.name + ' (' + key.default + '): ' + key.meaning"));
    }

    @Test
    void theReferenceHasEachCallWithItsColumns() throws IOException {
        String reference = Files.readString(REFERENCE);
        for (var call : run("""
                SHOW PROCEDURES YIELD name, returnDescription WHERE name STARTS WITH 'linkpred.'
                RETURN substring(name, size('linkpred.')) AS name, [column IN returnDescription | column.name] AS columns""")) {
            String name = (String) call.get("name");
            String columns = ((List<?>) call.get("columns"))
                    .stream().map(String::valueOf).collect(Collectors.joining(", "));
            assertThat(reference)
                    .contains("`" + columns + "`")
                    .contains(
                            MeasureCalls.CATALOG.names().contains(name) ? "`" + name + "`" : "`linkpred." + name + "(");
        }
    }
}
