/**
 * First-passage times of a random walk: hitting time and commute time. A column is the times from all sources to one
 * target.
 */
@NullMarked
package linkpred.measure.hitting;

import org.jspecify.annotations.NullMarked;
