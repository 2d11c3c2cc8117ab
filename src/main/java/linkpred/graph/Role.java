package linkpred.graph;

import java.util.List;

/**
 * What the relationships of one type mean to a graph.
 *
 * @param links they make links, which the formulas read
 * @param predicted they are the kind to predict, so they make a pair known
 * @param blocks their pairs are never predicted, in either direction
 */
public record Role(String type, boolean links, boolean predicted, boolean blocks) {
    public static boolean allLinksPredicted(List<Role> roles) {
        return roles.stream().allMatch(role -> role.predicted || !role.links);
    }

    public boolean matters() {
        return links || blocks;
    }
}
