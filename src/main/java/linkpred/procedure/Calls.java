package linkpred.procedure;

import java.util.Iterator;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Spelling;
import linkpred.store.Store;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.Transaction;
import org.neo4j.procedure.Context;

/** What all entry points share: the store, the config argument, and rows that fail and end as they should. */
public abstract class Calls {
    @Context
    public Transaction transaction;

    @Context
    public GraphDatabaseService database;

    final Store store() {
        return Store.of(transaction, database);
    }

    /** The argument is declared as ANY, since for a MAP Cypher would turn a node into its properties without a word. */
    @SuppressWarnings("unchecked") // The keys of a Cypher map are strings.
    static Map<String, @Nullable Object> map(@Nullable Object config) {
        if (config instanceof Map<?, ?> map) {
            return (Map<String, @Nullable Object>) map;
        }
        String noProjection = config instanceof String ? " There is no projected graph to name." : "";
        throw new BadInput("The config must be a map, but is "
                + (config instanceof Node ? "a node" : Spelling.show(config)) + "." + noProjection
                + " To predict for a node, write {sources: node}; for the whole graph, pass nothing.");
    }

    /** One row, from work that ends before it is returned. */
    static <T> Stream<T> one(Store store, Config config, Function<Job, T> work) {
        try (Job job = store.call(config)) {
            return Stream.of(work.apply(job));
        }
    }

    /** Rows that are made as they are read. The job ends when they do, or when the reader stops. */
    static <T> Stream<T> lazily(Store store, Config config, Function<Job, Iterator<T>> work) {
        Job job = store.call(config);
        try {
            Iterator<T> rows = work.apply(job);
            var guarded = new Spliterators.AbstractSpliterator<T>(Long.MAX_VALUE, Spliterator.ORDERED) {
                @Override
                public boolean tryAdvance(Consumer<? super T> reader) {
                    try {
                        boolean more = rows.hasNext();
                        if (more) {
                            reader.accept(rows.next());
                        }
                        return more;
                    } catch (BadInput mistake) {
                        throw ArgumentError.of(mistake);
                    }
                }
            };
            return StreamSupport.stream(guarded, false).onClose(job::close);
        } catch (RuntimeException | Error e) {
            job.close();
            throw e;
        }
    }
}
