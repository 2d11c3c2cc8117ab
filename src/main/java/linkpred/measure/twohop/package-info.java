/** The loops that the six common-neighbour measures share. */
@NullMarked
package linkpred.measure.twohop;

import org.jspecify.annotations.NullMarked;
