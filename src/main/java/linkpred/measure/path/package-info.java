/** The kernels of the measures that follow paths exactly: the three-hop measures, shortest path and PropFlow. */
@NullMarked
package linkpred.measure.path;

import org.jspecify.annotations.NullMarked;
