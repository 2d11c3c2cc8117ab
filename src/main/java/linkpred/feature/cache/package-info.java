/** What features keep with a graph and carry over commits, so that a request costs only what a commit came near. */
@NullMarked
package linkpred.feature.cache;

import org.jspecify.annotations.NullMarked;
