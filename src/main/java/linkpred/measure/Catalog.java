package linkpred.measure;

import java.util.List;
import linkpred.run.BadInput;
import linkpred.run.Spelling;

/** The measures that have an entry point, by name. */
public record Catalog(List<Measure> measures) {

    public List<String> names() {
        return measures.stream().map(Measure::name).toList();
    }

    /** Names match in any letter case. */
    public Measure named(String name) {
        for (Measure measure : measures) {
            if (measure.name().equalsIgnoreCase(name.strip())) {
                return measure;
            }
        }
        throw new BadInput("Unknown measure " + Spelling.show(name) + "." + Spelling.suggest(name, names())
                + " The measures are: " + String.join(", ", names()) + ".");
    }
}
