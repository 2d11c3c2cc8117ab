package linkpred.bench;

import linkpred.bench.Figure.Kind;
import linkpred.bench.Figure.Unit;

/** What one side of a race achieved, and the answer that it gave. */
record Outcome(Figure figure, Answer answer) {
    static Outcome of(double seconds, Answer answer) {
        return new Outcome(Figure.seconds(seconds), answer);
    }

    static Outcome estimated(double seconds, Answer part) {
        return new Outcome(new Figure(seconds, Unit.SECONDS, Kind.ESTIMATED), part);
    }

    static Outcome capped(double seconds) {
        return new Outcome(new Figure(seconds, Unit.SECONDS, Kind.CAPPED), Answer.NONE);
    }

    /** An outcome with no answer to check. */
    static Outcome of(Figure figure) {
        return new Outcome(figure, Answer.NONE);
    }

    boolean measured() {
        return figure.kind() == Kind.MEASURED;
    }

    boolean capped() {
        return figure.kind() == Kind.CAPPED;
    }

    double value() {
        return figure.value();
    }

    /** The time for one of this many items. */
    Outcome per(double items) {
        return new Outcome(figure.times(1 / items), answer);
    }
}
