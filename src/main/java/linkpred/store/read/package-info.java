/** Reads a graph from the store: all of it, the neighbourhood of a few nodes, or what has changed. */
@NullMarked
package linkpred.store.read;

import org.jspecify.annotations.NullMarked;
