/** Trains a model on a graph's own links, and scores with it. */
@NullMarked
package linkpred.learn;

import org.jspecify.annotations.NullMarked;
