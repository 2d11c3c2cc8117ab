package linkpred.demo;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import linkpred.demo.Labels.Sides;

/**
 * A user's file, read and checked whole before any server starts. docs/install.md has the rules.
 *
 * @param notes what to tell the user: how the file was understood, and what in it was not used
 */
record EdgeList(Labels labels, List<Link> links, List<String> notes) {
    /** The weight and the time may be null. */
    record Link(String source, String target, Object weight, Object time) {}

    /** @throws IllegalArgumentException if the file is faulty or ambiguous */
    static EdgeList read(Path file, Sides sides) throws IOException {
        Table table = Table.read(file);
        Layout layout = Layout.of(table);
        var faults = new Faults();
        layout.check(faults);

        int count = layout.links().size();
        var cells = new Cells(layout.links(), table.separator(), faults);
        List<String> sources = cells.names(layout.ends().source(), "source");
        List<String> targets = cells.names(layout.ends().target(), "target");
        List<Object> none = Collections.nCopies(count, null);
        List<Object> weights =
                layout.weight().isPresent() ? cells.weights(layout.weight().getAsInt()) : none;
        List<Object> times =
                layout.time().isPresent() ? cells.times(layout.time().getAsInt()) : none;
        faults.refuseIfAny();

        Labels labels = Labels.of(layout, sources, targets, sides);
        var notes = new ArrayList<>(layout.notes(table));
        layout.weight().ifPresent(_ -> missing("weight", weights, notes));
        layout.time().ifPresent(_ -> missing("time", times, notes));
        if (layout.header().isEmpty() && sides == Sides.UNSAID && !labels.twoSided()) {
            notes.add("If the first two columns number different things, such as users and films, add -Dsides=2.");
        }
        List<Link> links = IntStream.range(0, count)
                .mapToObj(i -> new Link(sources.get(i), targets.get(i), weights.get(i), times.get(i)))
                .toList();
        return new EdgeList(labels, links, notes);
    }

    private static void missing(String what, List<Object> values, List<String> notes) {
        int count = Collections.frequency(values, null);
        if (count > 0) {
            notes.add("Rows without a " + what + ": " + count + ".");
        }
    }
}
