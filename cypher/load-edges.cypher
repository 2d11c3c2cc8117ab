// Loads edges.csv, from the server's import folder, as (:Node {name})-[:LINK {weight, time}]->(:Node).
// Its header names the columns source and target, and may name weight and time. It may be gzipped.
// Every row becomes a relationship. If any row is faulty, nothing is loaded, and `problems` says why.
// It is one transaction. For more than some 200,000 rows, take the slashes from before IN TRANSACTIONS near the end
// (in Browser, also put :auto before the first WITH). A million rows then need about 300 MB of heap.
CREATE INDEX node_name IF NOT EXISTS FOR (node:Node) ON (node.name);
CALL db.awaitIndex('node_name');

WITH 'file:///edges.csv' AS file
// Splitting at quotes reads a line whatever its separator is.
WITH file, head(COLLECT {
  LOAD CSV FROM file AS parts FIELDTERMINATOR '"'
  WITH linenumber() AS line, toLower(reduce(text = '', part IN parts | text + coalesce(part, ''))) AS text LIMIT 20
  UNWIND [',', ';', '\t'] AS separator
  WITH line, separator, [name IN split(text, separator) | btrim(name, ' \t\u00A0\uFEFF')] AS names
  WHERE 'source' IN names AND 'target' IN names
  RETURN {line: line, separator: separator, names: names,
          places: [column IN ['source', 'target', 'weight', 'time'] |
                   head([i IN range(0, size(names) - 1) WHERE names[i] = column] + size(names))]}
}) AS header

CALL (file, header) {
  CALL (file, header) {
    WITH * WHERE header.separator = ','
    LOAD CSV FROM file AS raw RETURN raw, linenumber() AS line
    UNION ALL
    WITH * WHERE header.separator = ';'
    LOAD CSV FROM file AS raw FIELDTERMINATOR ';' RETURN raw, linenumber() AS line
    UNION ALL
    WITH * WHERE header.separator = '\t'
    LOAD CSV FROM file AS raw FIELDTERMINATOR '\t' RETURN raw, linenumber() AS line
  }
  WITH line, raw, [cell IN raw | nullIf(btrim(cell, ' \t\u00A0'), '')] AS cells
  WHERE line >= header.line AND any(cell IN cells WHERE cell IS NOT NULL)
  WITH *, [place IN header.places | cells[place]] AS row, '[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?' AS number
  WITH *, normalize(row[0]) AS source, normalize(row[1]) AS target,
       CASE WHEN row[2] =~ number THEN toFloat(row[2]) END AS weight,
       CASE WHEN row[3] IS NULL THEN null
            WHEN row[3] =~ '-?\\d{1,18}' THEN toInteger(row[3])
            WHEN row[3] =~ number THEN toFloat(row[3])
            WHEN row[3] =~ '\\d{4}([-/.]\\d\\d?){2}' THEN date(replace(replace(row[3], '/', '-'), '.', '-'))
            WHEN row[3] =~ '\\d{4}([-/]\\d\\d?){2}[ T]\\d\\d?:[\\d:.]+(Z|[-+][\\d:]+)?'
              THEN datetime(replace(replace(row[3], '/', '-'), ' ', 'T'))
       END AS time
  WITH line, raw, [source, target, weight, time] AS link, CASE
    WHEN line = header.line
      THEN CASE WHEN NOT coalesce(source, '') =~ '(?i).?source' THEN 'remove the title above the header.' END
    WHEN any(cell IN cells[size(header.names)..] WHERE cell IS NOT NULL)
      THEN 'there are more cells than the header has. Put quotes round a value that holds the separator.'
    WHEN source IS NULL OR target IS NULL THEN 'the source or the target is missing.'
    WHEN toLower(source) = 'source' AND toLower(target) = 'target' THEN 'the header is repeated.'
    WHEN source + target CONTAINS '\uFFFD' THEN 'the text is not UTF-8. Save the file as UTF-8.'
    WHEN source + target CONTAINS '\n' THEN 'a name runs over several lines. Close its quotes.'
    WHEN any(cell IN raw WHERE cell STARTS WITH ' "') THEN 'a space stands before an opening quote. Remove it.'
    WHEN weight IS NULL AND row[2] IS NOT NULL THEN 'the weight is not a number such as 1234.5.'
    WHEN time IS NULL AND row[3] IS NOT NULL
      THEN 'the time is not a number, or a date such as 2015-03-31 or 2015-03-31 14:30:00.'
  END AS problem
  WHERE line > header.line OR problem IS NOT NULL
  WITH line / 50000 AS part, collect(link) AS batch, collect(CASE WHEN problem IS NOT NULL THEN
         reduce(text = 'Row ' + line, cell IN raw | text + ' [' + left(coalesce(cell, ''), 40) + ']') + ': ' + problem
       END) AS problems
  RETURN collect(batch) AS batches, reduce(found = [], more IN collect(problems) | found + more) AS problems
}
WITH header, batches, CASE
  WHEN header IS NULL
    THEN ['None of the first 20 lines is a header with source and target, between commas, semicolons or tabs.']
  WHEN any(place IN header.places WHERE header.names[place] IN header.names[place + 1..])
    THEN ['The header names a column twice.']
  WHEN size(batches) = 0 THEN ['There are no rows below the header.']
  ELSE problems
END AS problems
WITH batches,
     {problems: problems[..10], problemCount: size(problems), rowsAboveHeader: header.line - 1,
      unusedColumns: [name IN header.names WHERE NOT name IN ['source', 'target', 'weight', 'time'] |
                      coalesce(nullIf(name, ''), '(no name)')]} AS report

UNWIND CASE report.problemCount WHEN 0 THEN batches ELSE [[]] END AS batch
CALL (batch) {
  // Grouping by name looks each node up once a batch, not once a row.
  UNWIND range(0, size(batch) - 1) AS i
  UNWIND [0, 1] AS side
  WITH batch[i][side] AS name, collect([i, side]) AS uses
  MERGE (node:Node {name: name})
  WITH node, uses UNWIND uses AS use
  WITH use[0] AS i, min(CASE use[1] WHEN 0 THEN node END) AS source, min(CASE use[1] WHEN 1 THEN node END) AS target
  CREATE (source)-[:LINK {weight: batch[i][2], time: batch[i][3]}]->(target)
} // IN TRANSACTIONS OF 1 ROW
WITH report, sum(size(batch)) AS loaded
RETURN loaded, report.problemCount AS problemCount, report.problems AS problems,
       report.rowsAboveHeader AS rowsAboveHeader, report.unusedColumns AS unusedColumns;
