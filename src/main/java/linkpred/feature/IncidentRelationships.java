package linkpred.feature;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import linkpred.evaluate.Mirrors;
import linkpred.graph.Adjacency;
import linkpred.graph.History;
import linkpred.graph.Nodes;
import linkpred.graph.RelationshipRows;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/** One node's relationships that make links, each with the place of its link in the node's row. One thread uses it. */
final class IncidentRelationships {
    private final History history;
    private final RelationshipRows rows;
    private final Adjacency links;
    private final Job job;
    /** By type, or null for one that is no mirror. */
    private final Mirrors.@Nullable Orientation[] mirrored;

    private final boolean hasMirrors;
    private int node = Nodes.ABSENT;
    private int count;
    private int[] places = {};
    /** Twice the type, plus 1 if the relationship leaves the node. */
    private int[] kinds = {};

    private double[] times = {};

    IncidentRelationships(FeatureInput input, Adjacency links, Job job) {
        this.history = input.history();
        this.rows = history.rows(job);
        this.links = links;
        this.job = job;
        hasMirrors = history.timed() && !input.mirrors().types().isEmpty();
        mirrored = new Mirrors.Orientation[history.roles().size()];
        for (Mirrors.Mirror mirror : input.mirrors().types()) {
            for (int type = 0; type < mirrored.length; type++) {
                mirrored[type] =
                        history.roles().get(type).type().equals(mirror.type()) ? mirror.orientation() : mirrored[type];
            }
        }
    }

    IncidentRelationships of(int next) {
        if (next != node) {
            node = next;
            count = 0;
            rows.forEach(next, this::add);
            if (hasMirrors) {
                dateMirrors();
            }
        }
        return this;
    }

    private void add(int other, boolean outgoing, Relationships list, int relationship) {
        if (list.role(relationship).links() && list.weight(relationship) > 0) {
            if (count == places.length) {
                places = job.grow(places, 4L * count + 1);
                kinds = job.grow(kinds, places.length);
                times = job.grow(times, places.length);
            }
            places[count] = links.find(node, other) - links.begin(node);
            kinds[count] = 2 * list.type(relationship) + (outgoing ? 1 : 0);
            times[count++] = list.time(relationship);
        }
    }

    /** What {@link Mirrors#dated} does for a whole history, so that a model sees the times that it was trained with. */
    private void dateMirrors() {
        double[] leaving = filled(Double.POSITIVE_INFINITY);
        double[] arriving = history.graph().directed() ? leaving.clone() : leaving;
        rows.forEach(node, (other, outgoing, list, relationship) -> {
            int place = links.find(node, other) - links.begin(node);
            if (place >= 0 && list.role(relationship).predicted()) {
                double[] earliest = outgoing ? leaving : arriving;
                earliest[place] = Math.min(earliest[place], list.time(relationship));
            }
        });
        for (int r = 0; r < count; r++) {
            Mirrors.Orientation orientation = mirrored[kinds[r] >> 1];
            double same = (isOutgoing(r) ? leaving : arriving)[places[r]];
            double reversed = (isOutgoing(r) ? arriving : leaving)[places[r]];
            if (orientation != null
                    && times[r] == Relationships.UNDATED
                    && Math.min(same, reversed) < Double.POSITIVE_INFINITY) {
                times[r] = orientation == Mirrors.Orientation.EITHER
                                || Math.max(same, reversed) == Double.POSITIVE_INFINITY
                        ? Math.min(same, reversed)
                        : orientation == Mirrors.Orientation.SAME ? same : reversed;
            }
        }
    }

    Role role(int relationship) {
        return history.roles().get(kinds[relationship] >> 1);
    }

    boolean isOutgoing(int relationship) {
        return (kinds[relationship] & 1) == 1;
    }

    double time(int relationship) {
        return times[relationship];
    }

    /** For each link, the sum over its relationships. They come in no fixed order, so the terms must add up exactly. */
    double[] sums(IntToDoubleFunction term) {
        double[] sums = new double[links.degree(node)];
        for (int r = 0; r < count; r++) {
            sums[places[r]] += term.applyAsDouble(r);
        }
        return sums;
    }

    /** For each link, the highest value among its relationships. */
    double[] maxima(IntToDoubleFunction value) {
        double[] most = filled(Double.NEGATIVE_INFINITY);
        for (int r = 0; r < count; r++) {
            most[places[r]] = Math.max(most[places[r]], value.applyAsDouble(r));
        }
        return most;
    }

    /** When each link appeared. */
    double[] firstTimes() {
        double[] first = filled(Double.POSITIVE_INFINITY);
        for (int r = 0; r < count; r++) {
            first[places[r]] = Math.min(first[places[r]], times[r]);
        }
        return first;
    }

    /** When those of a node's links appeared that have a time and lead to higher nodes. So each link has one owner. */
    double[] timesOfOwnedLinks(int owner) {
        double[] first = of(owner).firstTimes();
        int size = 0;
        for (int link = 0; link < first.length; link++) {
            if (links.target(links.begin(owner) + link) > owner && first[link] != Relationships.UNDATED) {
                first[size++] = first[link];
            }
        }
        return Arrays.copyOf(first, size);
    }

    private double[] filled(double value) {
        double[] values = new double[links.degree(node)];
        Arrays.fill(values, value);
        return values;
    }
}
