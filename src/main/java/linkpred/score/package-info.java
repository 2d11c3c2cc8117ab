/** The contract between a measure and whatever ranks or counts its scores. */
@NullMarked
package linkpred.score;

import org.jspecify.annotations.NullMarked;
