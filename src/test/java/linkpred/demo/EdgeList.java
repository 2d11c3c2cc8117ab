package linkpred.demo;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import linkpred.server.Script;
import linkpred.server.Server;
import org.neo4j.driver.Record;
import org.neo4j.driver.Value;

/** Loads a user's file with cypher/load-edges.cypher, in batches. */
public final class EdgeList {
    private EdgeList() {}

    /**
     * Returns what to tell the user: how many rows were loaded, and what in the file was not used.
     *
     * @throws IllegalArgumentException if the file is faulty
     */
    public static List<String> load(Server server, Path file) throws IOException {
        Files.copy(file, server.home().resolve("import").resolve("edges.csv"), REPLACE_EXISTING);
        var batched =
                new Script(Script.named("load-edges").text().replace("} // IN TRANSACTIONS", "} IN TRANSACTIONS"));
        Record report = server.run(batched).get(0);

        int problemCount = report.get("problemCount").asInt();
        if (problemCount > 0) {
            List<String> problems = report.get("problems").asList(Value::asString);
            String more = problemCount > problems.size() ? "\nand " + (problemCount - problems.size()) + " more." : "";
            throw new IllegalArgumentException("Nothing was loaded.\n" + String.join("\n", problems) + more);
        }
        var notes = new ArrayList<>(List.of("Loaded " + report.get("loaded") + " rows."));
        if (report.get("rowsAboveHeader").asInt() > 0) {
            notes.add("Rows skipped above the header: " + report.get("rowsAboveHeader") + ".");
        }
        if (!report.get("unusedColumns").isEmpty()) {
            notes.add("Columns not used: " + report.get("unusedColumns") + ".");
        }
        return notes;
    }
}
