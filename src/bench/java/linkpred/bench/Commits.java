package linkpred.bench;

import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.IntFunction;

/** Tasks that meet a graph which has just changed. */
final class Commits {
    private static final String LINK = Statement.EACH_PAIR + "CREATE (node1)-[:LINK {added: true}]->(node2)";
    private static final String UNLINK = Statement.SOURCE + "MATCH (node1)-[link:LINK {added: true}]->() DELETE link";

    private Commits() {}

    /**
     * Asks about each source right after a commit has given it a new link, which is then taken away again. The links
     * are drawn in the same order for every contender, so their first answers can be compared.
     */
    static Task afterNewLink(Database neo4j, Dataset data, List<Integer> sources, IntFunction<Statement> question) {
        return Task.mean(sources.stream()
                .map(source -> {
                    PrimitiveIterator.OfInt targets = data.nonNeighbours(source).iterator();
                    return neo4j.task(question.apply(source))
                            .between(
                                    () -> neo4j.run(LINK, Map.of("pairs", List.of(List.of(source, targets.nextInt())))),
                                    () -> neo4j.run(UNLINK, Map.of("source", source)));
                })
                .toList());
    }
}
