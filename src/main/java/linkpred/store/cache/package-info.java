/** Keeps snapshots up with commits and uncommitted changes, and accounts for the memory that calls hold. */
@NullMarked
package linkpred.store.cache;

import org.jspecify.annotations.NullMarked;
