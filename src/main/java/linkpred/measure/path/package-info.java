/** The kernels of the measures that follow paths exactly: L3, shortest path and PropFlow. */
@NullMarked
package linkpred.measure.path;

import org.jspecify.annotations.NullMarked;
