/** The solvers that the whole-graph measures share. */
@NullMarked
package linkpred.measure.walk;

import org.jspecify.annotations.NullMarked;
