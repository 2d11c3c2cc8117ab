package linkpred.store;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import linkpred.graph.GraphSpec;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import org.jspecify.annotations.Nullable;
import org.neo4j.internal.kernel.api.NodeCursor;
import org.neo4j.token.TokenHolders;
import org.neo4j.token.api.NamedToken;
import org.neo4j.token.api.TokenHolder;

/** A graph's keys in the store's terms: the ids of its labels, types and properties, as of now. */
final class Selection {
    static final int NO_TOKEN = -1;

    private static final Role UNUSED = new Role("", false, false, false);

    final GraphSpec spec;
    /** By type id. */
    final List<Role> roles;
    /** The types that link or block. */
    final int[] types;

    final int weightKey;
    final int timeKey;
    /** Those of the two keys that the database has. */
    final int[] propertyKeys;
    /** The labels that decide who is in the graph. */
    final int[] watchedLabels;

    private final TokenHolders tokens;
    private final int tokenCount;
    private final int labelCount;
    private final int[] nodeLabels;
    private final int modelLabel;

    Selection(GraphSpec spec, TokenHolders tokens) {
        this.spec = spec;
        this.tokens = tokens;
        tokenCount = count(tokens);
        labelCount = StreamSupport.stream(tokens.labelTokens().getAllTokens().spliterator(), false)
                .mapToInt(label -> label.id() + 1)
                .max()
                .orElse(0);
        List<Role> byId = new ArrayList<>();
        for (NamedToken type : tokens.relationshipTypeTokens().getAllTokens()) {
            while (byId.size() <= type.id()) {
                byId.add(UNUSED);
            }
            byId.set(type.id(), spec.roleOf(type.name()));
        }
        roles = List.copyOf(byId);
        types = IntStream.range(0, roles.size()).filter(this::matters).toArray();
        weightKey = idOf(spec.weightProperty(), tokens.propertyKeyTokens());
        timeKey = idOf(spec.timeProperty(), tokens.propertyKeyTokens());
        propertyKeys = known(IntStream.of(weightKey, timeKey));
        nodeLabels = known(spec.nodeLabels().stream().mapToInt(this::labelId));
        modelLabel = labelId(GraphSpec.MODEL_LABEL);
        watchedLabels = known(IntStream.concat(Arrays.stream(nodeLabels), IntStream.of(modelLabel)));
    }

    private static int count(TokenHolders tokens) {
        return tokens.labelTokens().size()
                + tokens.relationshipTypeTokens().size()
                + tokens.propertyKeyTokens().size();
    }

    private static int idOf(@Nullable String name, TokenHolder holder) {
        return name == null ? NO_TOKEN : holder.getIdByName(name);
    }

    static int[] known(IntStream ids) {
        return ids.filter(id -> id != NO_TOKEN).distinct().sorted().toArray();
    }

    private int labelId(String label) {
        return tokens.labelTokens().getIdByName(label);
    }

    /** This, unless the database has new names. Names are never removed. */
    Selection current() {
        return tokenCount == count(tokens) ? this : new Selection(spec, tokens);
    }

    /** Ids from 0 up to this one are labels. */
    int labelCount() {
        return labelCount;
    }

    boolean matters(int type) {
        return type >= 0 && type < roles.size() && roles.get(type).matters();
    }

    boolean hasAllLabels() {
        return spec.nodeLabels().isEmpty();
    }

    /** Whether a node's labels can keep it out of the graph. */
    boolean filtersNodes() {
        return !hasAllLabels() || modelLabel != NO_TOKEN;
    }

    boolean includes(NodeCursor node) {
        boolean labelled = hasAllLabels();
        for (int i = 0; !labelled && i < nodeLabels.length; i++) {
            labelled = node.hasLabel(nodeLabels[i]);
        }
        return labelled && (modelLabel == NO_TOKEN || !node.hasLabel(modelLabel));
    }

    Relationships noRelationships() {
        return new Relationships(roles, spec.weightProperty() != null, spec.timeProperty() != null);
    }
}
