/** The steps that a random walk takes to get from one node to another, for hitting time and commute time. */
@NullMarked
package linkpred.measure.hitting;

import org.jspecify.annotations.NullMarked;
