package linkpred.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.neo4j.graphdb.QueryExecutionException;

public final class Refusals {
    public static final String ARGUMENT_ERROR = "Neo.ClientError.Statement.ArgumentError";

    private Refusals() {}

    /** The statement fails with an argument error whose text holds all these parts. */
    public static void assertRefused(String cypher, String... parts) {
        assertThatExceptionOfType(QueryExecutionException.class)
                .as(cypher)
                .isThrownBy(() -> Database.run(cypher))
                .withMessageContainingAll(parts)
                .satisfies(error -> assertThat(error.getStatusCode()).isEqualTo(ARGUMENT_ERROR));
    }
}
