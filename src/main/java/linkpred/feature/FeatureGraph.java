package linkpred.feature;

import linkpred.graph.Adjacency;
import linkpred.run.Job;
import org.jspecify.annotations.Nullable;

/**
 * What all threads of a call share: its input, and what is kept with the input's graph.
 *
 * @param links who is linked with whom, by any type and in either direction
 * @param clock null without time
 */
record FeatureGraph(
        FeatureInput input,
        Adjacency links,
        FeatureCache cache,
        @Nullable Clock clock,
        FeatureCache.Epoch epoch) {

    static FeatureGraph of(FeatureInput input, Job job) {
        Adjacency links = input.history().graph().undirected(job);
        FeatureCache cache = FeatureCache.of(input, job);
        Clock clock = null;
        if (input.history().timed()) {
            // The index outlives the steps that read it, so this job is to hold it.
            input.history().rows(job);
            clock = cache.clock(step -> new IncidentRelationships(input, links, step)::timesOfOwnedLinks, job);
        }
        return new FeatureGraph(input, links, cache, clock, cache.epoch(clock));
    }
}
