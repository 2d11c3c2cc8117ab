package linkpred.procedure;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import linkpred.feature.FeatureExtractor;
import linkpred.feature.FeatureInput;
import linkpred.graph.GraphSpec;
import linkpred.graph.LabelSides;
import linkpred.graph.Pairs;
import linkpred.learn.TrainingConfig;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.run.Key;
import linkpred.store.Store;
import linkpred.store.cache.GraphReader;
import linkpred.store.read.Detail;
import linkpred.store.read.Snapshot;
import org.jspecify.annotations.Nullable;
import org.neo4j.graphdb.Node;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** Gives outside tools what a model sees. */
public final class FeatureCalls extends Calls {
    private static final Key<GivenPairs> PAIRS = GivenPairs.key(
                    GivenPairs.PAIRS.name(), "The pairs to describe, in order.")
            .byDefault("required");
    private static final List<Key<?>> KEYS = Request.keys(
            List.of(PAIRS, TrainingConfig.FEATURES, TrainingConfig.NODE_PROPERTIES),
            GraphSpec.KEYS,
            List.of(Job.CONCURRENCY));

    static final List<Usage> USAGES = List.of(new Usage(
            "linkpred.features",
            KEYS,
            "MATCH (a:Person {name: 'Ada'}), (b:Person {name: 'Alan'})"
                    + " CALL linkpred.features({pairs: [[a, b]]}) YIELD features RETURN features"));

    public record PairFeatures(
            @Nullable Node node1,
            @Nullable Node node2,
            @Nullable Map<String, @Nullable Object> features) {}

    @Procedure(name = "linkpred.features", mode = Mode.READ)
    @NotThreadSafe
    @Description("The features of some pairs. A pair that is linked is described as if it were not.")
    public Stream<PairFeatures> features(@Name("config") @Nullable Object config) {
        return ArgumentError.guard(() -> {
            Store store = store();
            Config parsed = Config.parse(map(config), KEYS);
            GraphSpec spec = GraphSpec.of(parsed);
            GivenPairs pairs = parsed.isNull(PAIRS) ? GivenPairs.NONE : parsed.get(PAIRS);
            ModelInputs inputs = new ModelInputs(parsed, LabelSides.ANY, spec, store);
            if (pairs.size() == 0) {
                return Stream.empty();
            }
            return lazily(store, parsed, job -> {
                GraphReader reader = store.reader(spec);
                Snapshot snapshot = inputs.needIsolatedNodes()
                        ? reader.whole(Detail.HISTORY, job)
                        : reader.linked(
                                Detail.HISTORY,
                                LongStream.concat(LongStream.of(pairs.sources), LongStream.of(pairs.targets))
                                        .toArray(),
                                job);
                FeatureInput input = inputs.facts(snapshot, job);
                return rows(
                        pairs,
                        FeatureExtractor.chosen(TrainingConfig.of(parsed).features(), input, MeasureCalls.CATALOG, job),
                        job);
            });
        });
    }

    private static Iterator<PairFeatures> rows(GivenPairs given, FeatureExtractor extractor, Job job) {
        IntArrayList positions = new IntArrayList(job.reserveArray(given.size(), Integer.BYTES));
        Pairs found = given.among(extractor.graph().nodes(), positions::add, job);
        double[] values = extractor.table(found, job);
        List<String> names = extractor.names();
        return IntStream.range(0, given.size())
                .mapToObj(pair -> {
                    int row = Arrays.binarySearch(positions.elements(), 0, positions.size(), pair);
                    return new PairFeatures(
                            given.source(pair), given.target(pair), row < 0 ? null : named(names, values, row));
                })
                .iterator();
    }

    private static Map<String, @Nullable Object> named(List<String> names, double[] values, int row) {
        Map<String, @Nullable Object> features = new LinkedHashMap<>();
        for (int feature = 0; feature < names.size(); feature++) {
            double value = values[row * names.size() + feature];
            features.put(names.get(feature), Double.isNaN(value) ? null : value);
        }
        return features;
    }
}
