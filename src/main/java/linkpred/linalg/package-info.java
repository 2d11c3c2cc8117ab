/** Sparse linear algebra on adjacency matrices. It knows nothing of links or measures. */
@NullMarked
package linkpred.linalg;

import org.jspecify.annotations.NullMarked;
