package linkpred.procedure;

import java.util.function.Supplier;
import linkpred.run.BadInput;
import org.neo4j.kernel.api.exceptions.Status;

/** How {@link BadInput} reaches the client: with its own text, and with a status that drivers do not retry. */
final class ArgumentError extends RuntimeException implements Status.HasStatus {
    private static final long serialVersionUID = 1;

    /** It has no cause, as Neo4j would show that instead. */
    private ArgumentError(BadInput mistake) {
        super(mistake.getMessage());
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
