package linkpred.store.read;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.StreamSupport;
import linkpred.graph.GraphSpec;
import linkpred.graph.Moment;
import linkpred.graph.Relationships;
import linkpred.run.BadInput;
import linkpred.run.Key;
import linkpred.run.Spelling;
import linkpred.store.kernel.TransactionContext;
import org.jspecify.annotations.Nullable;

/**
 * What a reading has seen of the weight and time properties: enough to tell a misspelt property, an `asOf` before all
 * times, and times in different units. It names the pairs that prove each fact, so that a patch can tell which still hold.
 */
final class PropertyEvidence {
    private record Sample(Moment time, NodePair pair) {}

    private final GraphSpec spec;
    /** One time in each unit. After a patch, some may be gone from the graph. */
    private final Map<Moment.Unit, Sample> units = new EnumMap<>(Moment.Unit.class);

    private @Nullable Sample earliest;
    private double latest = Double.NEGATIVE_INFINITY;
    private @Nullable NodePair weighted;

    PropertyEvidence(GraphSpec spec) {
        this.spec = spec;
    }

    void noteWeight(long start, long end) {
        if (weighted == null) {
            weighted = NodePair.of(start, end);
        }
    }

    void noteTime(Moment time, long start, long end) {
        latest = Math.max(latest, time.value());
        if (earliest == null || time.value() < earliest.time.value()) {
            earliest = new Sample(time, NodePair.of(start, end));
        }
        Moment.Unit unit = time.unit();
        if (!units.containsKey(unit)) {
            units.put(unit, new Sample(time, NodePair.of(start, end)));
        }
    }

    void addAll(PropertyEvidence other) {
        addAll(other, _ -> true);
    }

    /** Adds an earlier reading's, of which only some pairs are known to be as they were. What could be a fault stays. */
    void addAll(PropertyEvidence other, Predicate<NodePair> unchanged) {
        other.units.forEach((unit, sample) -> {
            if (unit != Moment.Unit.BETWEEN || unchanged.test(sample.pair)) {
                units.putIfAbsent(unit, sample);
            }
        });
        Sample first = other.earliest;
        if (first != null
                && unchanged.test(first.pair)
                && (earliest == null || first.time.value() < earliest.time.value())) {
            earliest = first;
        }
        latest = Math.max(latest, other.latest);
        if (weighted == null && other.weighted != null && unchanged.test(other.weighted)) {
            weighted = other.weighted;
        }
    }

    /** The pairs without which it would not be {@link #isComplete complete}. */
    boolean restsOn(Set<NodePair> pairs) {
        return (earliest != null && pairs.contains(earliest.pair)) || (weighted != null && pairs.contains(weighted));
    }

    boolean dates() {
        return units.containsKey(Moment.Unit.DATE);
    }

    /** Whether it has met each property that the keys name, and a time that is not after `asOf`. */
    boolean isComplete() {
        return !lacksWeight() && !lacksTime() && !isAllAfterAsOf();
    }

    private boolean lacksWeight() {
        return spec.weightProperty() != null && weighted == null;
    }

    private boolean lacksTime() {
        return spec.timeProperty() != null && earliest == null;
    }

    private boolean isAllAfterAsOf() {
        Moment asOf = spec.asOf();
        return asOf != null && earliest != null && earliest.time.value() > asOf.value();
    }

    /** Whether all its times, and `asOf`, can be compared with one another. */
    boolean isConsistent() {
        Moment asOf = spec.asOf();
        return mixed().isEmpty() && (asOf == null || clashWith(asOf) == null);
    }

    /** Two times that cannot be compared, or none. */
    private List<Moment> mixed() {
        for (Sample sample : units.values()) {
            Moment other = clashWith(sample.time);
            if (other != null) {
                return List.of(sample.time, other);
            }
        }
        return List.of();
    }

    /** Numbers that fill the gap between two units are a wide range in one. */
    private @Nullable Moment clashWith(Moment time) {
        boolean oneRange = units.containsKey(Moment.Unit.BETWEEN);
        for (Sample sample : units.values()) {
            Moment other = sample.time;
            if (other.date() != time.date()
                    || (!oneRange && other.unit().isEpoch() && time.unit().isEpoch() && other.unit() != time.unit())) {
                return other;
            }
        }
        return null;
    }

    /**
     * Refuses what a reading of the whole graph has found wrong.
     *
     * @param all the relationships that are not after `asOf`
     */
    void requireUsable(Relationships all, TransactionContext context) {
        List<Moment> mixed = mixed();
        if (!mixed.isEmpty()) {
            Moment one = mixed.getFirst();
            Moment other = mixed.getLast();
            String kinds = one.date() == other.date() ? one.unit() + " and " + other.unit() : "numbers and dates";
            throw new BadData("The time property `" + spec.timeProperty() + "` mixes " + kinds + ", such as " + one
                    + " and " + other + ". Store one kind.");
        }
        Moment asOf = spec.asOf();
        if (asOf != null) {
            requireComparable(asOf, GraphSpec.AS_OF);
        }
        if (earliest != null && isAllAfterAsOf()) {
            throw new BadInput("`asOf` is " + asOf
                    + ", which is before every dated relationship of the graph. Their times run from " + earliest.time
                    + " to " + new Moment(latest, dates()) + ".");
        }
        if (lacksTime() && all.size() > 0) {
            throw absent(GraphSpec.TIME_PROPERTY, spec.timeProperty(), context);
        }
        if (lacksWeight()
                && IntStream.range(0, all.size()).anyMatch(r -> all.role(r).links())) {
            throw absent(GraphSpec.WEIGHT_PROPERTY, spec.weightProperty(), context);
        }
    }

    void requireComparable(Moment limit, Key<Moment> key) {
        Moment other = clashWith(limit);
        if (other != null) {
            limit.comparedWith(other.date(), key);
            throw new BadInput("`" + key.name() + "` is " + limit + ", in " + limit.unit()
                    + ", but the relationships' times are in " + other.unit() + ", such as " + other + ". Give it in "
                    + other.unit() + ".");
        }
    }

    private static BadInput absent(Key<String> key, @Nullable String property, TransactionContext context) {
        List<String> others = StreamSupport.stream(
                        context.transaction().getAllPropertyKeys().spliterator(), false)
                .filter(other -> !other.equals(property))
                .toList();
        return new BadInput("`" + key.name() + "` is " + Spelling.show(property)
                + ", but no relationship of the graph has it." + Spelling.suggest(String.valueOf(property), others));
    }
}
