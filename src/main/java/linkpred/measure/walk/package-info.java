/** The measures that sum over all walks, Katz and rooted PageRank: each row is one sparse linear system. */
@NullMarked
package linkpred.measure.walk;

import org.jspecify.annotations.NullMarked;
