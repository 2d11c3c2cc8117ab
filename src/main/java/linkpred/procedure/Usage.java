package linkpred.procedure;

import java.util.List;
import linkpred.run.Key;

/** What the help says of a call beside its annotations: the keys of its config, and Cypher that runs on the demo graph. */
record Usage(String name, List<Key<?>> keys, String example) {}
