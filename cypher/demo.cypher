// The demo graph: (:Person {name, clubs, joined})-[:KNOWS {since, weight}]->(:Person).
// It is synthetic. 300 invented people join one or two clubs, and year by year meet clubmates and friends of friends.
// The dice are a hash of the seed, so every run gives the same graph. Where Ada exists already, it does nothing.
WITH 42 AS seed,
     split('Amara Bo Carmen Dev Elif Femi Greta Hiro Ines Jonas Kofi Lena Mateo Noor Olga Priya Quinn Rosa Sven Tariq Uma Wei Zoe', ' ') AS given,
     split('Abara Berg Costa Diaz Haas Ito Khan Lind Moreau Novak Okafor Rossi Silva', ' ') AS family,
     split('archery baking chess choir climbing coding cycling dance drama film gardening hiking poetry pottery rowing running sailing tennis', ' ') AS clubs
WHERE NOT EXISTS { (:Person {name: 'Ada'}) }
UNWIND range(0, 299) AS id
WITH *, [throw IN range(1, 3) | abs(sin(seed + 3 * id + throw) * 43758.5453) % 1] AS dice
CREATE (person:Person {
  id: id,
  name: CASE id WHEN 0 THEN 'Ada' WHEN 1 THEN 'Alan' ELSE given[id % 23] + ' ' + family[id % 13] END,
  clubs: CASE WHEN id < 2 THEN ['chess', 'coding']
              WHEN dice[0] < 0.5 THEN [clubs[id % 18]]
              ELSE [clubs[id % 18], clubs[(id + 1 + toInteger(17 * dice[1])) % 18]] END,
  joined: CASE WHEN id < 2 THEN 2013 ELSE 2013 + toInteger(10 * dice[2] ^ 2) END
})
WITH seed, collect(person) AS people
WITH *, COLLECT {
  UNWIND people AS a
  UNWIND people AS b
  WITH * WHERE a.id < b.id AND any(club IN a.clubs WHERE club IN b.clubs)
  RETURN [a, b]
} AS clubmates

UNWIND range(2013, 2024) AS year
CALL (seed, people, clubmates, year) {
  // Each reason to meet adds to a pair's chance, in percent.
  CALL (people, clubmates, year) {
    UNWIND clubmates AS pair
    WITH pair[0] AS a, pair[1] AS b WHERE a.joined <= year AND b.joined <= year
    RETURN a, b, CASE WHEN year IN [a.joined, b.joined] THEN 14 ELSE 1 END AS chance
    UNION ALL
    UNWIND people AS a
    MATCH (a)-[:KNOWS]-()-[:KNOWS]-(b) WHERE a.id < b.id
    WITH a, b, count(*) AS friends
    RETURN a, b, friends * (friends - 1) AS chance
  }
  WITH a, b, sum(chance) AS chance
  WITH a, b, chance, abs(sin(seed + (year * 300 + a.id) * 300 + b.id) * 43758.5453) % 1 AS die
  // Ada and Alan have yet to meet.
  WHERE 100 * die < chance AND die < 0.4 AND b.id > 1 AND NOT EXISTS { (a)-[:KNOWS]-(b) }
  WITH die, CASE toInteger(die * 1e6) % 2 WHEN 0 THEN [a, b] ELSE [b, a] END AS ends ORDER BY a.id, b.id
  WITH die, ends[0] AS start, ends[1] AS end
  CREATE (start)-[:KNOWS {since: year, weight: 1 + toInteger(die * 1e5) % 5}]->(end)
};
