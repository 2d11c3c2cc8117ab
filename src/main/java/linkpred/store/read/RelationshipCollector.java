package linkpred.store.read;

import it.unimi.dsi.fastutil.HashCommon;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongToIntFunction;
import linkpred.graph.GraphSpec;
import linkpred.graph.Moment;
import linkpred.graph.Nodes;
import linkpred.graph.Relationships;
import linkpred.run.Job;
import linkpred.run.Spelling;
import linkpred.store.kernel.Cursors;
import org.jspecify.annotations.Nullable;
import org.neo4j.internal.kernel.api.EntityCursor;
import org.neo4j.internal.kernel.api.PropertyCursor;
import org.neo4j.internal.kernel.api.RelationshipScanCursor;
import org.neo4j.internal.kernel.api.RelationshipTraversalCursor;
import org.neo4j.storageengine.api.PropertySelection;

/** Decides, for one stored relationship after another, whether it is in the graph, and with what weight and time. */
final class RelationshipCollector {
    private static final int READ_ATTEMPTS = 3;

    final Relationships relationships;
    long selfLoops;
    long undated;
    /** Tells two readings of the same place apart. */
    long digest;

    final PropertyEvidence evidence;

    private final GraphTokens tokens;
    private final GraphSpec spec;
    private final PropertySelection keys;
    private final Cursors cursors;
    private final LongToIntFunction numbering;
    private final Job job;
    private @Nullable Object storedWeight;
    private @Nullable Object storedTime;

    /** @param numbering gives a store id's node, or {@link Nodes#ABSENT} if it is not in the graph */
    RelationshipCollector(GraphTokens tokens, Cursors cursors, LongToIntFunction numbering, Job job) {
        this.tokens = tokens;
        this.spec = tokens.spec;
        this.keys = PropertySelection.selection(tokens.propertyKeys);
        this.cursors = cursors;
        this.numbering = numbering;
        this.job = job;
        this.relationships = tokens.noRelationships();
        this.evidence = new PropertyEvidence(spec);
    }

    // The two cursors have a common type, but not the same one in all Neo4j versions.
    void take(RelationshipScanCursor at) {
        take(at, at.relationshipReference(), at.type(), at.sourceNodeReference(), at.targetNodeReference());
    }

    void take(RelationshipTraversalCursor at) {
        take(at, at.relationshipReference(), at.type(), at.sourceNodeReference(), at.targetNodeReference());
    }

    private void take(EntityCursor at, long id, int type, long start, long end) {
        if (!tokens.matters(type)) {
            return;
        }
        int source = numbering.applyAsInt(start);
        int target = numbering.applyAsInt(end);
        if (source == Nodes.ABSENT || target == Nodes.ABSENT) {
            return;
        }
        digest += HashCommon.mix(id + 1);
        boolean links = tokens.roles.get(type).links();
        boolean weighs = links && source != target && relationships.weighted();
        if (tokens.propertyKeys.length > 0 && !readProperties(at, id, weighs)) {
            return;
        }
        if (storedWeight != null) {
            evidence.noteWeight(start, end);
        }
        double time = storedTime == null ? Relationships.UNDATED : time(storedTime, id, type, start, end);
        Moment asOf = spec.asOf();
        if (asOf != null && time > asOf.value()) {
            return;
        }
        if (source == target) {
            selfLoops += links ? 1 : 0;
            return;
        }
        undated += links && relationships.timed() && storedTime == null ? 1 : 0;
        relationships.add(source, target, type, weighs ? weight(id, type) : 1, time, job);
    }

    /** False if the relationship is gone. Another commit can take its properties away while it is being read. */
    private boolean readProperties(EntityCursor at, long id, boolean weighs) {
        readProperties(at);
        for (int i = 1; i < READ_ATTEMPTS && weighs && storedWeight == null && spec.defaultWeight() == null; i++) {
            RelationshipScanCursor again = cursors.seek(id);
            if (!again.next()) {
                return false;
            }
            readProperties(again);
        }
        return true;
    }

    private void readProperties(EntityCursor at) {
        storedWeight = null;
        storedTime = null;
        PropertyCursor property = cursors.properties;
        at.properties(property, keys);
        while (property.next()) {
            Object value = property.propertyValue().asObjectCopy();
            // An empty cell of a CSV file is a missing value.
            value = value instanceof String text && text.isBlank() ? null : value;
            storedWeight = property.propertyKey() == tokens.weightKey ? value : storedWeight;
            storedTime = property.propertyKey() == tokens.timeKey ? value : storedTime;
        }
    }

    private double weight(long id, int type) {
        Object stored = storedWeight == null ? spec.defaultWeight() : storedWeight;
        if (stored == null) {
            throw new BadData("The " + name(id, type) + " has no property " + Spelling.show(spec.weightProperty()) + "."
                    + Spelling.suggest(String.valueOf(spec.weightProperty()), otherProperties(id))
                    + " Check `relationshipWeightProperty`, or give such relationships a weight with `defaultWeight`.");
        }
        double weight = Spelling.number(stored);
        if (!GraphSpec.isWeight(weight)) {
            throw unreadable(
                    spec.weightProperty(),
                    name(id, type),
                    stored,
                    "A weight must be " + GraphSpec.WEIGHT_RANGE
                            + ", never negative, and as text has a decimal point and no commas.");
        }
        return weight;
    }

    private List<String> otherProperties(long id) {
        List<String> names = new ArrayList<>();
        RelationshipScanCursor relationship = cursors.seek(id);
        if (relationship.next()) {
            relationship.properties(cursors.properties, PropertySelection.ALL_PROPERTY_KEYS);
            while (cursors.properties.next()) {
                if (cursors.properties.propertyKey() != tokens.weightKey) {
                    names.add(tokens.propertyName(cursors.properties.propertyKey()));
                }
            }
        }
        return names;
    }

    private double time(Object stored, long id, int type, long start, long end) {
        Moment moment = Moment.of(stored);
        if (moment == null) {
            throw unreadable(
                    spec.timeProperty(),
                    name(id, type),
                    stored,
                    "A time must be " + Moment.EXPECTED + ", with the year first.");
        }
        evidence.noteTime(moment, start, end);
        return moment.value();
    }

    private String name(long id, int type) {
        return tokens.roles.get(type).type() + " relationship with id " + id;
    }

    private static BadData unreadable(@Nullable String property, String relationship, Object value, String rule) {
        return new BadData(
                "The property `" + property + "` of the " + relationship + " is " + Spelling.show(value) + ". " + rule);
    }
}
