package linkpred.run;

/** A mistake in a call or in the data that it reads. The text names the key, the value and the remedy. */
public class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInput(String message) {
        super(message);
    }
}
