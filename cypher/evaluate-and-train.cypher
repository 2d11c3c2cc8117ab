// Find the measure that suits a graph, then train a model that combines them. Run demo.cypher first.

// Hide the latest links, predict them from the earlier ones, and compare. Lift is precision over that of a guess.
CALL linkpred.evaluate({nodeLabels: 'Person', relationshipTypes: 'KNOWS', timeProperty: 'since'})
YIELD predictor, precision, lift, auroc;

// Train a model, and see it beside the best single measure on links that neither saw.
CALL linkpred.train({model: 'friends', replace: true, nodeLabels: 'Person', relationshipTypes: 'KNOWS',
                     timeProperty: 'since', nodeProperties: ['clubs']})
YIELD metrics, baseline
RETURN metrics.precision AS modelPrecision, baseline.predictor AS bestMeasure, baseline.precision AS itsPrecision;

// The model remembers its graph. Its scores are probabilities.
CALL linkpred.predict({model: 'friends', topN: 10})
YIELD node1, node2, score
RETURN node1.name AS person, node2.name AS other, score AS probability;
