package linkpred.contract;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import linkpred.graph.Graph;
import linkpred.graph.NodeSet;
import linkpred.graph.Nodes;
import linkpred.graph.Pairs;
import linkpred.graph.Relationships;
import linkpred.graph.Role;
import linkpred.oracle.Multigraph;
import linkpred.oracle.RandomGraphs;
import linkpred.rank.Candidates;
import linkpred.rank.Limits;
import linkpred.rank.Links;
import linkpred.rank.Ranking;
import linkpred.run.Config;
import linkpred.run.Job;
import linkpred.score.Scorer;
import linkpred.testing.Jobs;

/** A scorer asked without a database, which is quick enough for many and larger graphs. */
public record PlainSubject(Scorer scorer, Multigraph source) implements Subject {

    /** Of the graph's keys, reads only direction, the property "weight", and one type to predict or to block. */
    public static Graph read(Multigraph source, Map<String, Object> keys, Job job) {
        List<Role> roles = new ArrayList<>();
        for (String type : RandomGraphs.TYPES) {
            boolean blocks = type.equals(keys.get("blockedBy"));
            boolean links = !blocks && !type.equals("PREDICTED");
            roles.add(new Role(type, links, links && type.equals(keys.getOrDefault("predictTypes", type)), blocks));
        }
        var relationships = new Relationships(roles, keys.containsKey("relationshipWeightProperty"), false);
        for (Multigraph.Edge edge : source.relationships()) {
            if (edge.from() != edge.to()) {
                int type = RandomGraphs.TYPES.indexOf(edge.type());
                double weight = edge.properties().get("weight").doubleValue();
                relationships.add(edge.from(), edge.to(), type, weight, Relationships.UNDATED, job);
            }
        }
        Nodes nodes = new Nodes(LongStream.range(0, source.size()).toArray());
        return Graph.of(nodes, relationships, keys.containsKey("directed"), job);
    }

    static List<Prediction> ranked(Scorer scorer, Candidates candidates, Limits limits, Job job) {
        List<Prediction> rows = new ArrayList<>();
        for (var parts = Ranking.of(scorer, candidates, limits, job); parts.hasNext(); ) {
            Links part = parts.next();
            for (int i = 0; i < part.size(); i++) {
                rows.add(new Prediction(part.source(i), part.target(i), part.score(i)));
            }
        }
        return rows;
    }

    @Override
    public boolean readsLabels() {
        return false;
    }

    @Override
    public long[] ids() {
        return LongStream.range(0, source.size()).toArray();
    }

    @Override
    public List<Prediction> ranked(Map<String, Object> question) {
        var candidates =
                new Candidates(scorer.graph(), nodes(question.get("sources")), nodes(question.get("targets")), (Integer)
                        question.getOrDefault("minDegree", 1));
        candidates = question.containsKey("exclude")
                ? candidates.withoutTargets(nodes(question.get("exclude"))::contains)
                : candidates;
        Config limits = Config.EMPTY;
        for (var key : List.of(Limits.TOP_K, Limits.TOP_N)) {
            limits = question.get(key.name()) instanceof Integer value ? limits.with(key, value) : limits;
        }
        limits = question.get("threshold") instanceof Double value ? limits.with(Limits.THRESHOLD, value) : limits;
        try (Job job = Jobs.of((Integer) question.getOrDefault("concurrency", 2))) {
            return ranked(scorer, candidates, Limits.of(limits, question.containsKey("sources")), job);
        }
    }

    private NodeSet nodes(Object labelOrPlaces) {
        return labelOrPlaces == null
                ? NodeSet.all(scorer.graph())
                : NodeSet.of(source.select(labelOrPlaces).stream()
                        .mapToInt(Integer::intValue)
                        .toArray());
    }

    @Override
    public List<Double> pairs(List<List<Integer>> pairs) {
        Pairs distinct = new Pairs(pairs.size());
        pairs.stream().filter(PlainSubject::isOfTwo).forEach(pair -> distinct.add(pair.get(0), pair.get(1)));
        try (Job job = Jobs.of(2)) {
            var scores = Arrays.stream(scorer.scores(distinct, job)).iterator();
            return pairs.stream()
                    .map(pair -> isOfTwo(pair) ? scores.next() : null)
                    .toList();
        }
    }

    @Override
    public List<Double> function(List<List<Integer>> pairs) {
        try (Job job = Jobs.of(1)) {
            return pairs.stream()
                    .map(pair -> isOfTwo(pair) ? (Double) scorer.kernel(job).score(pair.get(0), pair.get(1)) : null)
                    .toList();
        }
    }

    private static boolean isOfTwo(List<Integer> pair) {
        return !pair.get(0).equals(pair.get(1));
    }
}
