package linkpred.demo;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.apache.commons.lang3.StringUtils;

/** The cells of one row of a file, up to the last that is filled, and the line on which the row starts. */
record Row(int line, List<String> cells) {
    private static final int LONGEST_QUOTE = 40;

    /** Empty past the row's end. */
    String cell(int column) {
        return column < cells.size() ? cells.get(column) : "";
    }

    long filled() {
        return cells.stream().filter(cell -> !cell.isEmpty()).count();
    }

    /** As a message shows it. */
    @Override
    public String toString() {
        return cells.stream()
                .map(cell -> " [" + StringUtils.abbreviate(cell.replace('\n', ' '), LONGEST_QUOTE) + "]")
                .collect(joining("", "Line " + line, ""));
    }
}
