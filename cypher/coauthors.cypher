// Future co-authors, from a graph of authors and their papers.

// An invented field.
UNWIND [
  {title: 'On Knots', year: 2019, authors: ['Abe', 'Bea', 'Cyrus']},
  {title: 'More Knots', year: 2020, authors: ['Abe', 'Bea']},
  {title: 'Braids', year: 2021, authors: ['Bea', 'Cyrus', 'Dora']},
  {title: 'Links', year: 2022, authors: ['Dora', 'Emil']},
  {title: 'Tangles', year: 2023, authors: ['Cyrus', 'Emil', 'Fay']}
] AS row
MERGE (paper:Paper {title: row.title, year: row.year})
FOREACH (name IN row.authors | MERGE (author:Author {name: name}) MERGE (author)-[:WROTE]->(paper));

// Authors who share a paper are co-authors already. Say so with a link, or they would be the top predictions.
// A paper with many authors is a weaker tie.
MATCH (a:Author)-[:WROTE]->(paper:Paper)<-[:WROTE]-(b:Author) WHERE a.name < b.name
WITH a, b, min(paper.year) AS since, sum(1.0 / (COUNT { (paper)<-[:WROTE]-() } - 1)) AS strength
MERGE (a)-[link:COAUTHOR]->(b)
SET link.since = since, link.strength = strength;

CALL linkpred.adamicAdar({relationshipTypes: 'COAUTHOR', relationshipWeightProperty: 'strength', topN: 5})
YIELD node1, node2, score
RETURN node1.name AS author, node2.name AS other, score;
