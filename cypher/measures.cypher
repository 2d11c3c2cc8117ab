// A tour of the measures. Run demo.cypher first. In Browser, run one statement at a time to see its result.

// The graph as the plugin sees it.
CALL linkpred.describe({nodeLabels: 'Person', relationshipTypes: 'KNOWS'});

// The ten likeliest new links. Browser draws `rel`, which is not stored.
CALL linkpred.adamicAdar({nodeLabels: 'Person', relationshipTypes: 'KNOWS', topN: 10});

// Every measure is also a function of one pair. Higher is always likelier, so distances and times are negative.
MATCH (a:Person {name: 'Ada'}), (b:Person {name: 'Alan'})
WITH a, b, {nodeLabels: 'Person', relationshipTypes: 'KNOWS'} AS graph
UNWIND [
  // From the neighbours that the two share.
  ['commonNeighbors', linkpred.commonNeighbors(a, b, graph)],
  ['jaccard', linkpred.jaccard(a, b, graph)],
  ['adamicAdar', linkpred.adamicAdar(a, b, graph)],
  ['resourceAllocation', linkpred.resourceAllocation(a, b, graph)],
  ['cosine', linkpred.cosine(a, b, graph)],
  ['overlap', linkpred.overlap(a, b, graph)],
  // From their degrees alone.
  ['preferentialAttachment', linkpred.preferentialAttachment(a, b, graph)],
  // From the paths between them.
  ['l3', linkpred.l3(a, b, graph)],
  ['rp3beta', linkpred.rp3beta(a, b, graph)],
  ['shortestPath', linkpred.shortestPath(a, b, graph)],
  ['katz', linkpred.katz(a, b, graph)],
  // From random walks.
  ['hittingTime', linkpred.hittingTime(a, b, graph)],
  ['commuteTime', linkpred.commuteTime(a, b, graph)],
  ['simRank', linkpred.simRank(a, b, graph)],
  ['rootedPageRank', linkpred.rootedPageRank(a, b, graph)],
  ['propFlow', linkpred.propFlow(a, b, graph)]
] AS row
RETURN row[0] AS measure, row[1] AS score;

// Strong ties count for more, and the graph is read as it stood in 2020.
CALL linkpred.katz({nodeLabels: 'Person', relationshipTypes: 'KNOWS', relationshipWeightProperty: 'weight',
                    timeProperty: 'since', asOf: 2020, topN: 5})
YIELD node1, node2, score
RETURN node1.name AS person, node2.name AS other, score;
