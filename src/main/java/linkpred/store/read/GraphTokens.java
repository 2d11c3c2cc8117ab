package linkpred.store.read;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import linkpred.graph.GraphSpec;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.store.kernel.Cursors;
import linkpred.store.kernel.TransactionContext;
import org.jspecify.annotations.Nullable;
import org.neo4j.internal.kernel.api.NodeCursor;
import org.neo4j.token.TokenHolders;
import org.neo4j.token.api.NamedToken;
import org.neo4j.token.api.TokenConstants;
import org.neo4j.token.api.TokenHolder;
import org.neo4j.token.api.TokenNotFoundException;

/** A graph's keys in the store's terms: the ids of its labels, types and properties, as of now. */
public final class GraphTokens {
    private static final Role UNUSED = new Role("", false, false, false);

    final GraphSpec spec;
    /** By type id. */
    public final List<Role> roles;
    /** The types that link or block. */
    public final int[] types;

    final int weightKey;
    final int timeKey;
    /** Those of the two keys that the database has. */
    public final int[] propertyKeys;
    /** The labels that decide who is in the graph. */
    public final int[] filterLabels;

    public final int[] allLabels;
    /** The node properties whose changes count, although the graph does not hold them. */
    public final Set<String> nodeProperties;
    /** Those of them that the database has. */
    public final int[] nodePropertyKeys;

    final int modelLabel;
    final int[] nodeLabels;
    private final TokenHolders holders;
    private final int tokenCount;

    public GraphTokens(GraphSpec spec, TokenHolders holders) {
        this(spec, holders, Set.of());
    }

    private GraphTokens(GraphSpec spec, TokenHolders holders, Set<String> nodeProperties) {
        this.spec = spec;
        this.holders = holders;
        this.nodeProperties = nodeProperties;
        tokenCount = count(holders);
        List<Role> byId = new ArrayList<>();
        for (NamedToken type : holders.relationshipTypeTokens().getAllTokens()) {
            while (byId.size() <= type.id()) {
                byId.add(UNUSED);
            }
            byId.set(type.id(), spec.roleOf(type.name()));
        }
        roles = List.copyOf(byId);
        types = IntStream.range(0, roles.size()).filter(this::matters).toArray();
        weightKey = key(spec.weightProperty());
        timeKey = key(spec.timeProperty());
        propertyKeys = TransactionContext.known(IntStream.of(weightKey, timeKey));
        nodePropertyKeys = TransactionContext.known(nodeProperties.stream().mapToInt(this::key));
        nodeLabels = TransactionContext.known(spec.nodeLabels().stream().mapToInt(holders.labelTokens()::getIdByName));
        modelLabel = holders.labelTokens().getIdByName(GraphSpec.MODEL_LABEL);
        filterLabels = TransactionContext.known(IntStream.concat(Arrays.stream(nodeLabels), IntStream.of(modelLabel)));
        allLabels = TransactionContext.ids(holders.labelTokens());
    }

    private static int count(TokenHolders holders) {
        return holders.labelTokens().size()
                + holders.relationshipTypeTokens().size()
                + holders.propertyKeyTokens().size();
    }

    private int key(@Nullable String name) {
        return name == null
                ? TokenConstants.NO_TOKEN
                : holders.propertyKeyTokens().getIdByName(name);
    }

    /** This, unless the database has new names. Names are never removed. */
    public GraphTokens current() {
        return tokenCount == count(holders) ? this : new GraphTokens(spec, holders, nodeProperties);
    }

    public GraphTokens withNodeProperty(String name) {
        return new GraphTokens(
                spec,
                holders,
                Stream.concat(nodeProperties.stream(), Stream.of(name)).collect(Collectors.toUnmodifiableSet()));
    }

    public boolean matters(int type) {
        return type >= 0 && type < roles.size() && roles.get(type).matters();
    }

    public boolean hasAllLabels() {
        return spec.nodeLabels().isEmpty();
    }

    /** Whether a node's labels can keep it out of the graph. */
    boolean filtersNodes() {
        return !hasAllLabels() || modelLabel != TokenConstants.NO_TOKEN;
    }

    boolean includes(long node, Cursors cursors) {
        return cursors.nodeMatches(node, this::includes);
    }

    boolean includes(NodeCursor node) {
        boolean labelled = hasAllLabels();
        for (int i = 0; !labelled && i < nodeLabels.length; i++) {
            labelled = node.hasLabel(nodeLabels[i]);
        }
        return labelled && (modelLabel == TokenConstants.NO_TOKEN || !node.hasLabel(modelLabel));
    }

    String propertyName(int key) {
        return name(holders.propertyKeyTokens(), key);
    }

    String labelName(int label) {
        return name(holders.labelTokens(), label);
    }

    private static String name(TokenHolder holder, int id) {
        try {
            return holder.getTokenById(id).name();
        } catch (TokenNotFoundException neverRemoved) {
            throw new IllegalStateException(neverRemoved);
        }
    }

    Relationships noRelationships() {
        return new Relationships(roles, spec.weightProperty() != null, spec.timeProperty() != null);
    }
}
