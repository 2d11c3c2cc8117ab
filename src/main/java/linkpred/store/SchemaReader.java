package linkpred.store;

import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntToLongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.StreamSupport;
import linkpred.graph.GraphSpec;
import linkpred.graph.Role;
import linkpred.graph.Schema;
import linkpred.store.cache.CommitListener;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.NotFoundException;
import org.neo4j.token.api.NamedToken;
import org.neo4j.token.api.TokenConstants;
import org.neo4j.token.api.TokenHolder;

/**
 * Reads a {@link Schema} from the count store. That takes two look-ups for each label and type, so what was read is shared
 * until the next commit, among the transactions that have changed none of it.
 */
public final class SchemaReader {
    private static final Map<CommitListener, Reading> COMMITTED = Collections.synchronizedMap(new WeakHashMap<>());

    /**
     * @param version the id of the last closed transaction, read first
     * @param labels those that some nodes have and others lack
     * @param ends by type id, as far as they have been asked for; empty for a type without relationships
     */
    private record Reading(
            long version, List<NamedToken> labels, List<NamedToken> types, Map<Integer, Optional<Schema.Type>> ends) {}

    private final Store store;
    private final CountStore counts;
    private final Reading reading;

    private SchemaReader(Store store, GraphSpec spec) {
        this.store = store;
        counts = new CountStore(store);
        boolean shared = !counts.hasOwnChanges(spec);
        Reading known = shared ? COMMITTED.get(store.commits) : null;
        reading = known != null && known.version == store.commits.committedId() ? known : begin();
        if (shared) {
            COMMITTED.put(store.commits, reading);
        }
    }

    public static Schema read(GraphSpec spec, Store store) {
        TokenHolder labels = store.commits.tokens.labelTokens();
        int modelLabels = labels.getIdByName(GraphSpec.MODEL_LABEL) == TokenConstants.NO_TOKEN ? 0 : 1;
        // Under a single label every node fits every end.
        return labels.size() - modelLabels <= 1 ? Schema.UNLABELLED : new SchemaReader(store, spec).schema(spec);
    }

    /** The predicted types that have relationships, by name, the commonest first. */
    public static SequencedMap<String, Schema.Type> predictedByCount(GraphSpec spec, Store store) {
        SchemaReader reader = new SchemaReader(store, spec);
        SequencedMap<String, Schema.Type> types = new LinkedHashMap<>();
        reader.reading.types.stream()
                .filter(type -> spec.roleOf(type.name()).predicted())
                .map(type ->
                        Map.entry(type, reader.counts.relationships(type.id()).all()))
                .sorted(Map.Entry.<NamedToken, Long>comparingByValue()
                        .reversed()
                        .thenComparing(entry -> entry.getKey().name()))
                .map(Map.Entry::getKey)
                .forEach(type -> reader.reading
                        .ends
                        .computeIfAbsent(type.id(), reader::ends)
                        .ifPresent(ends -> types.put(type.name(), ends)));
        return types;
    }

    /** A node's labels, or none if it is not in the store. */
    public static Set<String> labelsOf(long node, Store store) {
        try {
            return node < 0
                    ? Set.of()
                    : StreamSupport.stream(store.node(node).getLabels().spliterator(), false)
                            .map(Label::name)
                            .collect(Collectors.toSet());
        } catch (NotFoundException _) {
            return Set.of();
        }
    }

    private Reading begin() {
        long version = store.commits.closedId();
        TokenHolder labels = store.commits.tokens.labelTokens();
        int modelLabel = labels.getIdByName(GraphSpec.MODEL_LABEL);
        long nodes = counts.nodes(TokenConstants.ANY_LABEL)
                - (modelLabel == TokenConstants.NO_TOKEN ? 0 : counts.nodes(modelLabel));
        List<NamedToken> informative = tokens(labels).stream()
                .filter(label -> {
                    long having = counts.nodes(label.id());
                    return label.id() != modelLabel && having > 0 && having < nodes;
                })
                .toList();
        return new Reading(
                version, informative, tokens(store.commits.tokens.relationshipTypeTokens()), new ConcurrentHashMap<>());
    }

    static List<NamedToken> tokens(TokenHolder holder) {
        return StreamSupport.stream(holder.getAllTokens().spliterator(), false).toList();
    }

    private Schema schema(GraphSpec spec) {
        if (reading.labels.isEmpty()) {
            return Schema.UNLABELLED;
        }
        return new Schema(
                reading.labels.stream().map(NamedToken::name).collect(Collectors.toSet()),
                types(spec, Role::predicted),
                () -> types(spec, role -> role.links() && !role.predicted()));
    }

    private List<Schema.Type> types(GraphSpec spec, Predicate<Role> wanted) {
        return reading.types.stream()
                .filter(type -> wanted.test(spec.roleOf(type.name())))
                .flatMap(type -> reading.ends.computeIfAbsent(type.id(), this::ends).stream())
                .distinct()
                .toList();
    }

    private Optional<Schema.Type> ends(int type) {
        CountStore.OfType ofType = counts.relationships(type);
        long all = ofType.all();
        return all == 0
                ? Optional.empty()
                : Optional.of(new Schema.Type(end(all, ofType::startingAt), end(all, ofType::endingAt)));
    }

    private Schema.End end(long all, IntToLongFunction withLabel) {
        Set<String> labels = new HashSet<>();
        Set<String> required = new HashSet<>();
        long labelled = 0;
        for (NamedToken label : reading.labels) {
            long count = withLabel.applyAsLong(label.id());
            if (count > 0) {
                labels.add(label.name());
            }
            if (count >= all) {
                required.add(label.name());
            }
            labelled += count;
        }
        return new Schema.End(labels, required, labelled < all);
    }
}
