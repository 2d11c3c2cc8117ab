/** Writes a model as JSON, and reads it back with every part checked. */
@NullMarked
package linkpred.learn.format;

import org.jspecify.annotations.NullMarked;
