/** Makes the stored predictions of a name equal to an answer. */
@NullMarked
package linkpred.store.write;

import org.jspecify.annotations.NullMarked;
