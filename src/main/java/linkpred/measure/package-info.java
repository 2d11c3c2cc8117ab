/** The measures, one a file, and the contract that they meet. */
@NullMarked
package linkpred.measure;

import org.jspecify.annotations.NullMarked;
