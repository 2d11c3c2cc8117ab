/** Logistic regression and boosted trees on a table of numbers. It knows nothing of graphs. */
@NullMarked
package linkpred.learn.boost;

import org.jspecify.annotations.NullMarked;
