/** A transaction's kernel handles and cursors, which reading and writing share. */
@NullMarked
package linkpred.store.kernel;

import org.jspecify.annotations.NullMarked;
