package linkpred.learn.format;

import linkpred.learn.boost.Term;

/** A feature with its term of the logistic regression, as it is written. */
record TermFormat(String name, double weight, double centre, float scale, float low, float high) {
    private static final double MAX_LOG_ODDS = 1e6;

    static TermFormat of(String name, Term term) {
        return new TermFormat(name, term.weight(), term.centre(), term.scale(), term.low(), term.high());
    }

    static Term read(Json json) {
        Term term = new Term(
                logOdds(json.get("weight")),
                logOdds(json.get("centre")),
                json.get("scale").float32(),
                json.get("low").float32(),
                json.get("high").float32());
        if (term.scale() <= 0) {
            throw json.get("scale").wrong("above 0");
        }
        if (term.low() > term.high()) {
            throw json.get("low").wrong("at most " + term.high());
        }
        return term;
    }

    /** Small enough for any sum of them to be finite. */
    static double logOdds(Json json) {
        return json.number(-MAX_LOG_ODDS, MAX_LOG_ODDS);
    }
}
