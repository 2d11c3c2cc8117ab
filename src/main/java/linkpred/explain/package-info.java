/** Why a pair got its score: a sentence, the strongest paths between its ends, and what each part adds. */
@NullMarked
package linkpred.explain;

import org.jspecify.annotations.NullMarked;
