package linkpred.bench;

import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Something to measure on one graph at a time.
 *
 * @param graphs those that its targets were set for
 * @param suits whether it makes sense on a graph, as that is in its file
 */
record Job(String name, List<String> graphs, Form form, Predicate<Dataset> suits, Consumer<Trial> body) {
    /** What the store holds. */
    enum Form {
        /** One relationship for each link. */
        SIMPLE,
        /** Nine tenths of those. */
        WITHOUT_TENTH,
        /** One relationship for each line of the file. */
        AS_GIVEN;

        Dataset of(Dataset given) {
            return switch (this) {
                case SIMPLE -> given.simple();
                case WITHOUT_TENTH -> given.simple().withoutTenth();
                case AS_GIVEN -> given;
            };
        }
    }

    static Job of(String name, List<String> graphs, Consumer<Trial> body) {
        return new Job(name, graphs, Form.SIMPLE, data -> true, body);
    }

    Job on(Form other) {
        return new Job(name, graphs, other, suits, body);
    }

    Job onlyIf(Predicate<Dataset> condition) {
        return new Job(name, graphs, form, condition, body);
    }

    /** For a job that means nothing on other graphs than its own. */
    Job onlyThere() {
        return onlyIf(data -> graphs.contains(data.name));
    }
}
