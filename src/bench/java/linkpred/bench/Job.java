package linkpred.bench;

import java.util.List;
import java.util.function.Consumer;

/** Something to measure on each of these graphs. The body adds one row or several to the report. */
record Job(String name, List<String> graphs, Consumer<Fixture> body) {}
