/** From a scorer to an answer: top-k, top-n and threshold, written once for all scorers. */
@NullMarked
package linkpred.rank;

import org.jspecify.annotations.NullMarked;
