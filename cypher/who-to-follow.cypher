// Who to follow: a directed graph, in which following someone says nothing of being followed.

// Invented accounts.
UNWIND [
  {name: 'ivy', follows: ['jon', 'kim']},
  {name: 'jon', follows: ['kim', 'lou', 'ivy']},
  {name: 'kim', follows: ['lou', 'max']},
  {name: 'lou', follows: ['max', 'ivy']},
  {name: 'max', follows: ['noa']},
  {name: 'noa', follows: ['kim']}
] AS row
MERGE (account:Account {name: row.name})
FOREACH (name IN row.follows | MERGE (other:Account {name: name}) MERGE (account)-[:FOLLOWS]->(other));

// Where does a walk along FOLLOWS that keeps returning to ivy spend its time? Those whom she follows are left out.
MATCH (me:Account {name: 'ivy'})
CALL linkpred.rootedPageRank({relationshipTypes: 'FOLLOWS', directed: true, sources: me, topK: 3})
YIELD node2 AS other, score
RETURN other.name AS suggestion, score, EXISTS { (other)-[:FOLLOWS]->(me) } AS followsYou;
