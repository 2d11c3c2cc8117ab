/** Reads graphs from Neo4j, keeps them up with its commits, and writes predictions and models to it. */
@NullMarked
package linkpred.store;

import org.jspecify.annotations.NullMarked;
