package linkpred.demo;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The row that names the columns, and what its names say. */
record Header(Row row) {
    /** The columns of a link's two nodes. */
    record Ends(int source, int target) {}

    private static final int LONGEST_TITLE = 20;
    private static final String USERS = "user|customer|member|buyer|reader|listener|visitor|author";
    private static final String ITEMS = "item|movie|film|product|book|song|track|artist|game|paper|article|business";

    /** The usual names of a source and a target, the surest first. */
    private static final List<List<String>> END_NAMES = List.of(
            List.of("source|src", "target|dst|dest|destination"),
            List.of("from", "to"),
            List.of("start", "end"),
            List.of(USERS, ITEMS));

    private static final List<String> WEIGHTS =
            List.of("weight", "rating", "score", "stars", "strength", "count", "plays", "value");
    private static final List<String> TIMES = List.of("time", "timestamp", "datetime", "date", "year", "since", "ts");

    /** A row's number or type, which may stand before its nodes. */
    private static final Pattern NO_NODE = Pattern.compile("|id|index|unnamed|row|type|relation|predicate");

    /** Words that say which end of a link a column holds, and not what kind of thing. */
    private static final Pattern ROLE = Pattern.compile(".|id|name|node|vertex|source|src|target|dst|dest|destination|"
            + "origin|from|to|start|end|head|tail|first|second|left|right|home|away|parent|child|friend|neighbou?r|"
            + "other|similar|related|follow(er|ee|ed|s|ing)|cit(ing|ed)|sender|receiver|recipient|rate[re]");

    /** In user_id, userId and USERID. */
    private static final Pattern WORD_BREAK = Pattern.compile(
            "\\P{L}+|(?<=\\p{Ll})(?=\\p{Lu})|(?i)(?<=" + USERS + "|" + ITEMS + "|node|friend)(?=id\\b)");

    /**
     * The first row with the usual names, or else the first full row if it holds no number, no date and no node of
     * another row. If that was a link after all, it touched no other, and no prediction misses it.
     */
    static Optional<Header> find(List<Row> rows) {
        List<Row> top = rows.stream().limit(LONGEST_TITLE).toList();
        int usualWidth =
                top.stream()
                        .map(row -> row.cells().size())
                        .collect(groupingBy(identity(), counting()))
                        .entrySet()
                        .stream()
                        .max(Map.Entry.<Integer, Long>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                        .map(Map.Entry::getKey)
                        .orElse(0);
        return top.stream()
                .map(Header::new)
                .filter(header -> header.usualEnds().isPresent())
                .findFirst()
                .or(() -> top.stream()
                        .filter(row -> row.filled() >= 2 && row.cells().size() >= usualWidth)
                        .findFirst()
                        .filter(row ->
                                row.cells().stream().noneMatch(cell -> Cells.isNumber(cell) || Cells.isDate(cell)))
                        .filter(row -> rows.stream().noneMatch(other -> sharesANode(row, other)))
                        .map(Header::new));
    }

    private static boolean sharesANode(Row row, Row other) {
        return !row.cells().equals(other.cells())
                && IntStream.of(0, 1)
                        .mapToObj(row::cell)
                        .anyMatch(
                                name -> !name.isEmpty() && (name.equals(other.cell(0)) || name.equals(other.cell(1))));
    }

    /** Those with the usual names, or else the first two that can hold nodes. */
    Ends ends() {
        return usualEnds()
                .or(() -> firstTwo(column ->
                        !NO_NODE.matcher(String.join("", words(column))).matches()))
                .or(() -> firstTwo(_ -> true))
                .orElseThrow(() -> Faults.refusal(
                        row + ": the header does not have two columns of nodes. Name them source and target."));
    }

    private Optional<Ends> firstTwo(IntPredicate likely) {
        int[] free = columns()
                .filter(likely)
                .filter(column ->
                        words(column).stream().noneMatch(word -> WEIGHTS.contains(word) || TIMES.contains(word)))
                .toArray();
        return free.length < 2 ? Optional.empty() : Optional.of(new Ends(free[0], free[1]));
    }

    private Optional<Ends> usualEnds() {
        for (List<String> names : END_NAMES) {
            OptionalInt source = named(names.getFirst());
            OptionalInt target = named(names.getLast());
            if (source.isPresent() && target.isPresent()) {
                return Optional.of(new Ends(source.getAsInt(), target.getAsInt()));
            }
        }
        return Optional.empty();
    }

    /** It takes user_id for a header, but not user_7, which is a node. */
    private OptionalInt named(String names) {
        var name = Pattern.compile("(?i):?(" + names + ")[ _-]?(node)?[ _-]?(id|name)?( ?\\(.*\\))?");
        return columns()
                .filter(column -> name.matcher(row.cell(column)).matches())
                .findFirst();
    }

    OptionalInt time() {
        return best(TIMES, OptionalInt.empty());
    }

    OptionalInt weight() {
        return best(WEIGHTS, time());
    }

    private OptionalInt best(List<String> names, OptionalInt taken) {
        Ends ends = ends();
        return names.stream()
                .flatMapToInt(name -> IntStream.concat(
                        columns().filter(column -> words(column).equals(List.of(name))),
                        columns().filter(column -> words(column).contains(name))))
                .filter(column -> column != ends.source() && column != ends.target() && column != taken.orElse(-1))
                .findFirst();
    }

    /** The words that name the kind of node in a column: [movie] for movieId, and none for source or node_1. */
    List<String> kind(int column) {
        return words(column).stream().filter(ROLE.asMatchPredicate().negate()).toList();
    }

    /** Whether the names leave no doubt that the two ends are different things. */
    boolean namesTwoKinds() {
        Ends ends = ends();
        boolean ratings = kind(ends.source()).stream().anyMatch(word -> word.matches(USERS))
                && kind(ends.target()).stream().anyMatch(word -> word.matches(ITEMS));
        return ratings || row.cell(ends.source()).matches("(?i).*:START_ID\\(.+");
    }

    private List<String> words(int column) {
        return WORD_BREAK
                .splitAsStream(row.cell(column))
                .filter(word -> !word.isEmpty())
                .map(word -> word.toLowerCase(Locale.ROOT))
                .toList();
    }

    private IntStream columns() {
        return IntStream.range(0, row.cells().size());
    }
}
