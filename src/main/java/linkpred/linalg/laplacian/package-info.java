/**
 * The graph Laplacian: its Cholesky factor, preconditioned conjugate gradients and its Green's function. A right-hand
 * side b is called currents, a solution x potentials, and bᵀx their energy, as in an electrical network.
 */
@NullMarked
package linkpred.linalg.laplacian;

import org.jspecify.annotations.NullMarked;
