package linkpred.procedure;

import java.util.Objects;
import java.util.function.Supplier;
import linkpred.run.BadInput;
import org.neo4j.kernel.api.exceptions.Status;
import org.neo4j.kernel.internal.Version;

/** How {@link BadInput} reaches the client: with its own text, and with a status that drivers do not retry. */
final class ArgumentError extends RuntimeException implements Status.HasStatus {
    private static final long serialVersionUID = 1;

    /** Neo4j 5 takes the text for a format string. */
    private static final String PERCENT = Version.getNeo4jVersion().startsWith("5.") ? "%%" : "%";

    /** It has no cause, as Neo4j would show that instead. */
    private ArgumentError(BadInput mistake) {
        super(Objects.toString(mistake.getMessage()).replace("%", PERCENT));
        setStackTrace(mistake.getStackTrace());
    }

    static <T> T guard(Supplier<T> call) {
        try {
            return call.get();
        } catch (BadInput mistake) {
            throw of(mistake);
        }
    }

    static ArgumentError of(BadInput mistake) {
        return new ArgumentError(mistake);
    }

    @Override
    public Status status() {
        return Status.Statement.ArgumentError;
    }
}
