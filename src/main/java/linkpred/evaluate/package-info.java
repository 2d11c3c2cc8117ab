/** Hides links and measures how well any scorer ranks them among all candidates. */
@NullMarked
package linkpred.evaluate;

import org.jspecify.annotations.NullMarked;
