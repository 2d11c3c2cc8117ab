/** What every call has: config keys, threads, cancellation, progress and a memory budget. */
@NullMarked
package linkpred.run;

import org.jspecify.annotations.NullMarked;
