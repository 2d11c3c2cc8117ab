package linkpred.contract;

import java.util.List;
import java.util.Map;
import linkpred.store.cache.SnapshotCache;

/** Empties the cache before each call, and makes a call of each use of the function. */
record UncachedSubject(Subject subject) implements Subject {
    @Override
    public long[] ids() {
        return subject.ids();
    }

    @Override
    public List<Prediction> ranked(Map<String, Object> question) {
        SnapshotCache.clear();
        return subject.ranked(question);
    }

    @Override
    public List<Double> pairs(List<List<Integer>> pairs) {
        SnapshotCache.clear();
        return subject.pairs(pairs);
    }

    @Override
    public List<Double> function(List<List<Integer>> pairs) {
        return pairs.stream()
                .map(pair -> {
                    SnapshotCache.clear();
                    return subject.function(List.of(pair)).get(0);
                })
                .toList();
    }
}
