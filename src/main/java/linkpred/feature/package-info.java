/** What a model knows of a pair of nodes, and which pairs it looks at. */
@NullMarked
package linkpred.feature;

import org.jspecify.annotations.NullMarked;
