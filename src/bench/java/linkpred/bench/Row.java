package linkpred.bench;

import linkpred.bench.Figure.Kind;

/**
 * One comparison.
 *
 * @param ours null if the job failed
 * @param theirs null if there is no peer
 * @param target the least ratio that is good enough, or 0 for none
 * @param fault why the row can't be trusted, or null
 */
record Row(
        String suite, String job, String graph, Figure ours, String peer, Figure theirs, double target, String fault) {
    static final double NO_TARGET = 0;

    /** A target that a draw misses. */
    static final double ABOVE = Math.nextUp(1.0);

    String key() {
        return String.join("|", suite, job, graph, peer);
    }

    String label() {
        return peer.isEmpty() ? job : job + ", against " + peer;
    }

    boolean compared() {
        return ours != null && theirs != null;
    }

    /** How many times better we are. */
    double ratio() {
        return ours.over(theirs);
    }

    boolean lost() {
        return fault != null
                || ours.kind() == Kind.CAPPED
                || (compared() && theirs.kind() != Kind.CAPPED && ratio() < target);
    }

    String verdict() {
        if (fault != null) {
            return "**failed**: " + fault;
        } else if (lost()) {
            return "**missed**";
        } else if (!compared() || target == NO_TARGET) {
            return "";
        }
        return ratio() >= target ? "met" : "undecided";
    }

    String ratioText() {
        if (!compared()) {
            return "";
        }
        String mark = ours.kind() == Kind.CAPPED
                ? "< "
                : theirs.kind() == Kind.CAPPED ? "> " : theirs.kind() == Kind.ESTIMATED ? "≈ " : "";
        return mark + Figure.digits(ratio(), 3) + "×";
    }

    String targetText() {
        return target == NO_TARGET ? "" : (target == ABOVE ? "> " : "") + Figure.digits(target, 2) + "×";
    }
}
