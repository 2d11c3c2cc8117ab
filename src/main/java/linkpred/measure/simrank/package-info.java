/** SimRank: a matrix of all pairs on small graphs, and a series for one source at a time on large ones. */
@NullMarked
package linkpred.measure.simrank;

import org.jspecify.annotations.NullMarked;
