/** The solvers that the whole-graph measures share. */
@NullMarked
package linkpred.measure.solve;

import org.jspecify.annotations.NullMarked;
