// People you may know, leaving out blocked users. Run demo.cypher first.

// Alan has blocked Ada. The two are never suggested to each other, whichever way the arrow points.
MATCH (ada:Person {name: 'Ada'}), (alan:Person {name: 'Alan'})
MERGE (alan)-[:BLOCKED]->(ada);

// Five suggestions for Ada, each with the friends to mention. Other types, such as LIVES_IN, would be evidence,
// but only a node that fits an end of KNOWS is suggested.
MATCH (me:Person {name: 'Ada'})
CALL linkpred.adamicAdar({predictTypes: 'KNOWS', blockedBy: 'BLOCKED', sources: me, topK: 5})
YIELD node2 AS other, score
RETURN other.name AS suggestion, score,
       COLLECT { MATCH (me)-[:KNOWS]-(friend)-[:KNOWS]-(other) RETURN friend.name ORDER BY friend.name } AS via;
