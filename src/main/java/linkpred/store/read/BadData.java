package linkpred.store.read;

import linkpred.run.BadInput;

/** A weight or time that cannot be used. It fails only the questions that depend on the relationship that holds it. */
public final class BadData extends BadInput {
    private static final long serialVersionUID = 1;

    BadData(String message) {
        super(message);
    }
}
