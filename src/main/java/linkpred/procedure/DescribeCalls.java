package linkpred.procedure;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import linkpred.graph.GraphSpec;
import linkpred.graph.Moment;
import linkpred.graph.Role;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.store.Store;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Detail;
import linkpred.store.read.RelationshipCounts;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** Shows the graph as the measures see it. */
public final class DescribeCalls extends Calls {
    private static final List<Key<?>> KEYS = Request.keys(GraphSpec.KEYS, List.of(Job.CONCURRENCY));

    static final List<Usage> USAGES = List.of(new Usage("linkpred.describe", KEYS, "CALL linkpred.describe()"));

    public record Described(
            long nodeCount,
            long linkCount,
            long selfLoops,
            long parallel,
            long undated,
            long bytes,
            Map<String, @Nullable Object> config) {}

    @Procedure(name = "linkpred.describe", mode = Mode.READ)
    @NotThreadSafe
    @Description(
            "The size of the graph that some keys select, what was merged or left out, and the keys with their defaults.")
    public Stream<Described> describe(@Name(value = "config", defaultValue = "{}") @Nullable Object config) {
        return ArgumentError.guard(() -> {
            Store store = store();
            Config parsed = Config.parse(map(config), KEYS);
            GraphSpec spec = GraphSpec.of(parsed);
            return one(store, parsed, job -> {
                GraphReader reader = store.reader(spec);
                Snapshot snapshot = reader.linked(Detail.COUNTS, job);
                RelationshipCounts counts = snapshot.counts();
                return new Described(
                        reader.nodeCount(snapshot, job),
                        counts.links(),
                        counts.selfLoops(),
                        counts.parallel(),
                        counts.undated(),
                        snapshot.graph().bytes(),
                        filledIn(parsed, spec, store));
            });
        });
    }

    /** Given back as a config, it selects the same graph. */
    private static Map<String, @Nullable Object> filledIn(Config config, GraphSpec spec, Store store) {
        Map<String, @Nullable Object> filled = new LinkedHashMap<>();
        for (Key<?> key : GraphSpec.KEYS) {
            Object value = config.find(key);
            filled.put(key.name(), value instanceof Moment moment ? moment.toCypher() : value);
        }
        List<Role> roles = store.names().types().stream().map(spec::roleOf).toList();
        filled.putIfAbsent(GraphSpec.NODE_LABELS.name(), List.of("*"));
        filled.putIfAbsent(
                GraphSpec.RELATIONSHIP_TYPES.name(), types(roles.stream().filter(Role::links)));
        filled.putIfAbsent(GraphSpec.PREDICT_TYPES.name(), types(roles.stream().filter(Role::predicted)));
        filled.putIfAbsent(GraphSpec.BLOCKED_BY.name(), List.of());
        return filled;
    }

    private static List<String> types(Stream<Role> roles) {
        List<String> types = roles.map(Role::type).sorted().toList();
        return types.isEmpty() ? List.of("*") : types;
    }
}
