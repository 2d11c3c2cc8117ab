/** The immutable adjacency arrays that every kernel reads, and how they are built. */
@NullMarked
package linkpred.graph;

import org.jspecify.annotations.NullMarked;
