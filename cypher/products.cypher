// Products to recommend: what a customer may buy next, which may be something viewed and not yet bought.

// An invented shop.
UNWIND [
  {name: 'Ana', bought: ['Tent', 'Stove'], viewed: ['Lantern']},
  {name: 'Ben', bought: ['Tent', 'Stove', 'Lantern'], viewed: ['Compass']},
  {name: 'Cleo', bought: ['Tent', 'Lantern', 'Compass'], viewed: []},
  {name: 'Dan', bought: ['Whisk', 'Apron'], viewed: ['Stove']},
  {name: 'Eve', bought: ['Whisk', 'Scales'], viewed: ['Apron']}
] AS row
MERGE (customer:Customer {name: row.name})
FOREACH (name IN row.bought | MERGE (product:Product {name: name}) MERGE (customer)-[:BOUGHT {weight: 3}]->(product))
FOREACH (name IN row.viewed | MERGE (product:Product {name: name}) MERGE (customer)-[:VIEWED {weight: 1}]->(product));

// A customer and a product share no neighbour, so this takes a measure that looks three steps.
// Views are evidence, but only a purchase rules a product out.
CALL linkpred.rp3beta({
  relationshipTypes: ['BOUGHT', 'VIEWED'], predictTypes: 'BOUGHT', relationshipWeightProperty: 'weight',
  sources: 'Customer', topK: 2
})
YIELD node1 AS customer, node2 AS product, score
RETURN customer.name AS customer, product.name AS product, score, EXISTS { (customer)-[:VIEWED]->(product) } AS viewed;
