package linkpred.procedure;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import linkpred.testing.Database;
import linkpred.testing.SharedData;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.neo4j.graphdb.Label;
import org.neo4j.graphdb.Node;
import org.neo4j.graphdb.RelationshipType;
import org.neo4j.graphdb.Transaction;

/** With no keys, real graphs of several labels get only pairs that could be a link. Each is loaded and rolled back. */
class RealSchemasTest {
    private final Transaction tx = Database.empty().beginTx();
    private final Map<String, Node> nodes = new HashMap<>();

    @AfterEach
    void rollBack() {
        tx.close();
    }

    @Test
    void filmsWithRatingsAndGenres() {
        SharedData.lines("shops/movielens-ratings").stream()
                .skip(1)
                .forEach(cells -> link("User::" + cells[0], "RATED", "Movie::" + cells[1]));
        SharedData.lines("shops/movielens-movies").stream().skip(1).forEach(cells -> {
            for (String genre : cells[cells.length - 1].split("\\|", -1)) {
                link("Movie::" + cells[0], "IN_GENRE", "Genre::" + genre);
            }
        });
        Set<String> userAndMovie = Set.of("User", "Movie");
        Set<String> movieAndGenre = Set.of("Movie", "Genre");
        assertThat(predictedLabels(Map.of())).isNotEmpty().isSubsetOf(Set.of(userAndMovie, movieAndGenre));
        assertThat(predictedLabels(Map.of("sources", node("User::1")))).containsExactly(userAndMovie);

        // No random tenth takes all the links of a user or a genre, but it may those of a film.
        var rows = evaluate(Map.of());
        long others = count("User") + count("Genre");
        long links = tx.getAllRelationships().stream().count();
        long pairs = (long) rows.getFirst().get("candidates") + links - Math.round(0.1 * links);
        assertThat(pairs % others).isZero();
        assertThat(pairs / others).isBetween(count("Movie") * 99 / 100, count("Movie"));
        assertThat(rows)
                .extracting(row -> row.get("predictor"))
                .contains("rp3beta", "l3", "preferentialAttachment")
                .doesNotContain("commonNeighbors", "jaccard", "adamicAdar", "resourceAllocation");
    }

    @Test
    void compoundsThatTreatDiseases() {
        SharedData.lines("typed/hetionet-part").stream().skip(1).forEach(cells -> link(cells[0], cells[1], cells[2]));
        Set<String> compoundAndDisease = Set.of("Compound", "Disease");
        assertThat(predictedLabels(Map.of("predictTypes", "CtD"))).containsExactly(compoundAndDisease);
        assertThat(predictedLabels(Map.of("predictTypes", "CtD", "sources", node("Compound::DB00091"))))
                .containsExactly(compoundAndDisease);

        var rows = evaluate(Map.of("predictTypes", "CtD"));
        long treats =
                tx.findRelationships(RelationshipType.withName("CtD")).stream().count();
        long pairs = (long) rows.getFirst().get("candidates") + treats - Math.round(0.1 * treats);
        assertThat(pairs % count("Disease")).isZero();
        assertThat(pairs / count("Disease")).isBetween(count("Compound") * 99 / 100, count("Compound"));
        assertThat(rows).extracting(row -> row.get("predictor")).contains("adamicAdar");
        assertThat((double) rows.getFirst().get("lift")).isGreaterThan(10);
    }

    /** The label is the text before the colons. */
    private Node node(String name) {
        return nodes.computeIfAbsent(name, _ -> tx.createNode(Label.label(name.split("::", 2)[0])));
    }

    private void link(String source, String type, String target) {
        node(source).createRelationshipTo(node(target), RelationshipType.withName(type));
    }

    private long count(String label) {
        return nodes.keySet().stream()
                .filter(name -> name.startsWith(label + "::"))
                .count();
    }

    private Set<Set<String>> predictedLabels(Map<String, Object> config) {
        String cypher =
                "CALL linkpred.predict($config) YIELD node1, node2 RETURN labels(node1) + labels(node2) AS ends";
        return tx.execute(cypher, Map.of("config", config)).stream()
                .map(row -> ((List<?>) row.get("ends"))
                        .stream().map(String::valueOf).collect(Collectors.toSet()))
                .collect(Collectors.toSet());
    }

    private List<Map<String, Object>> evaluate(Map<String, Object> config) {
        return tx.execute("CALL linkpred.evaluate($config)", Map.of("config", config)).stream()
                .toList();
    }
}
