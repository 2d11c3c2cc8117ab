/** The procedures and functions that Cypher calls, and their rows. */
@NullMarked
package linkpred.procedure;

import org.jspecify.annotations.NullMarked;
