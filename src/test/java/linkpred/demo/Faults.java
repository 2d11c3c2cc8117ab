package linkpred.demo;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;

/** The faulty rows of a file, each with the first cause that was found, so that one run shows several. */
final class Faults {
    private static final int SHOWN = 10;

    private final Map<Row, String> causes = new TreeMap<>(Comparator.comparingInt(Row::line));

    static IllegalArgumentException refusal(String why) {
        return new IllegalArgumentException("Nothing was loaded.\n" + why);
    }

    void add(Row row, String cause) {
        causes.putIfAbsent(row, cause);
    }

    void refuseIfAny() {
        if (!causes.isEmpty()) {
            String more = causes.size() > SHOWN ? "\nand " + (causes.size() - SHOWN) + " more." : "";
            throw refusal(causes.entrySet().stream()
                    .limit(SHOWN)
                    .map(fault -> fault.getKey() + ": " + fault.getValue())
                    .collect(joining("\n", "", more)));
        }
    }
}
