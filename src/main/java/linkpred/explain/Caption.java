package linkpred.explain;

import org.jspecify.annotations.Nullable;

/**
 * What a node is called.
 *
 * @param name for an end user, if the node has one
 * @param identifier for a developer: the name, or else an id
 */
public record Caption(@Nullable String name, String identifier) {}
