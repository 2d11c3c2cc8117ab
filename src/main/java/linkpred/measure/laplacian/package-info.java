/** Solves a graph's Laplacian: the potentials that make given currents flow along its links. */
@NullMarked
package linkpred.measure.laplacian;

import org.jspecify.annotations.NullMarked;
