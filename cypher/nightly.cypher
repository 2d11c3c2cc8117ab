// A nightly job that keeps ten suggestions stored for everyone. Run demo.cypher first.
// From cron, with NEO4J_USERNAME and NEO4J_PASSWORD set:   0 3 * * *  cypher-shell -f nightly.cypher

// Learn from the graph as it is today.
CALL linkpred.train({model: 'nightly', replace: true, nodeLabels: 'Person', relationshipTypes: 'KNOWS',
                     timeProperty: 'since'})
YIELD model, metrics
RETURN model, metrics.precision AS precision;

// Create the new suggestions, update the changed ones and remove the stale ones. If a run is cut short, the next ends it.
CALL linkpred.write({name: 'suggestions', model: 'nightly', topK: 10, batchSize: 10000});

// All that the application then has to ask.
MATCH (:Person {name: 'Ada'})-[suggestion:PREDICTED {name: 'suggestions'}]->(other)
RETURN other.name AS suggestion, suggestion.score AS score ORDER BY score DESC;
