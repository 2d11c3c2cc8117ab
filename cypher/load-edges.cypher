// Loads edges.csv, from the server's import folder, as (:Node {name})-[:LINK {weight, time}]->(:Node).
// The file must be clean: commas, the header source,target[,weight][,time], and times that are numbers or like 2015-03-31 14:30.
// Each row is one relationship, and a second run adds nothing. It is one transaction, for up to some 200,000 rows.
CREATE INDEX node_name IF NOT EXISTS FOR (node:Node) ON (node.name);
CALL db.awaitIndex('node_name');

WITH 'file:///edges.csv' AS file
// LOAD CSV would lose a backslash within quotes. Split at the quotes, every second part of a line is within them.
WITH file, EXISTS {
  LOAD CSV FROM file AS parts FIELDTERMINATOR '"'
  WITH parts WHERE any(i IN range(1, size(parts) - 1, 2) WHERE parts[i] CONTAINS '\\')
  RETURN parts
} AS backslash
CALL (file, backslash) {
  WITH * WHERE NOT backslash
  LOAD CSV WITH HEADERS FROM file AS row
  WITH row.source AS source, row.target AS target, count(*) AS copies,
       coalesce(toFloat(row.weight), nullIf(row.weight, '')) AS weight,
       CASE WHEN row.time =~ '-?\\d+' THEN toInteger(row.time)
            WHEN row.time CONTAINS ':' THEN datetime(replace(row.time, ' ', 'T'))
            ELSE coalesce(toFloat(row.time), date(nullIf(row.time, ''))) END AS time
  MERGE (a:Node {name: source})
  MERGE (b:Node {name: target})
  WITH *, COUNT {
    (a)-[link:LINK]->(b) WHERE coalesce(link.weight, '') = coalesce(weight, '') AND coalesce(link.time, '') = coalesce(time, '')
  } AS present
  UNWIND range(present + 1, copies) AS copy
  CREATE (a)-[:LINK {weight: weight, time: time}]->(b)
  RETURN count(*) AS created
}
RETURN created, CASE WHEN backslash THEN 'Nothing was loaded: LOAD CSV takes a backslash within quotes for an escape. ' +
  'Remove those quotes, or set dbms.import.csv.legacy_quote_escaping=false and delete this check.' END AS problem;
