package linkpred.demo;

import static java.util.stream.Collectors.joining;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** The labels of a file's sources and targets. They differ where user 1 is not film 1. */
record Labels(String source, String target) {
    /** What {@code -Dsides} says. */
    enum Sides {
        ONE,
        TWO,
        UNSAID
    }

    static final Labels ONE_KIND = new Labels("Node", "Node");

    /** Fewer names than this share in both columns may be chance, as where an actor and a film are both Ray. */
    private static final double SHARED_NAMES = 0.1;

    static Labels of(Layout layout, List<String> sources, List<String> targets, Sides sides) {
        Optional<Header> header = layout.header();
        List<String> source =
                header.map(names -> names.kind(layout.ends().source())).orElse(List.of());
        List<String> target =
                header.map(names -> names.kind(layout.ends().target())).orElse(List.of());
        boolean named = !source.isEmpty() && !target.isEmpty() && Collections.disjoint(source, target);
        Labels two = named ? new Labels(label(source), label(target)) : new Labels("Source", "Target");
        boolean twoSided = switch (sides) {
            case ONE -> false;
            case TWO -> true;
            case UNSAID ->
                layout.declaresTwoSides()
                        || (named && (header.orElseThrow().namesTwoKinds() || two.differ(sources, targets)));
        };
        return twoSided ? two : ONE_KIND;
    }

    boolean twoSided() {
        return !source.equals(target);
    }

    /** Names in both columns show one kind of node, but numbers in both show nothing. */
    private boolean differ(List<String> sources, List<String> targets) {
        Set<String> first = new HashSet<>(sources);
        Set<String> second = new HashSet<>(targets);
        List<String> both = sources.stream().distinct().filter(second::contains).toList();
        if (both.isEmpty()) {
            return true;
        }
        if (both.stream().allMatch(StringUtils::isNumeric)
                || both.size() < SHARED_NAMES * Math.min(first.size(), second.size())) {
            String name = both.getFirst();
            throw Faults.refusal("Are " + source + " " + name + " and " + target + " " + name
                    + " the same node? If so, add -Dsides=1, and if not, -Dsides=2.");
        }
        return false;
    }

    private static String label(List<String> words) {
        return words.stream().map(StringUtils::capitalize).collect(joining());
    }
}
