/**
 * Sparse linear algebra on adjacency matrices in compressed sparse row (CSR) form: products, local push, conjugate
 * gradients and the spectral radius.
 */
@NullMarked
package linkpred.linalg;

import org.jspecify.annotations.NullMarked;
