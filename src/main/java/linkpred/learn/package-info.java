/** Trains a model on a graph's own links, scores with it, and writes it as JSON. */
@NullMarked
package linkpred.learn;

import org.jspecify.annotations.NullMarked;
