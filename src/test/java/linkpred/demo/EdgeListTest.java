package linkpred.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import linkpred.demo.EdgeList.Link;
import linkpred.demo.Labels.Sides;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Files as people save them: each is read as the clean one is, or is refused with its cause. */
class EdgeListTest {
    private static final String CLEAN = """
            source,target,weight,time
            Zoë,Ada,1.5,2015-03-01
            Ada,007,2,2016-11-23
            007,Ada,,
            """;
    private static final List<Link> LINKS = List.of(
            new Link("Zoë", "Ada", 1.5, LocalDate.of(2015, 3, 1)),
            new Link("Ada", "007", 2.0, LocalDate.of(2016, 11, 23)),
            new Link("007", "Ada", null, null));

    @TempDir
    private Path folder;

    static Stream<Arguments> readable() {
        String quoted = CLEAN.replaceAll("[^,\n]+", "\"$0\"");
        String german = CLEAN.replace(',', ';').replace('.', ',');
        return Stream.of(
                argumentSet("clean", CLEAN),
                argumentSet("byte-order mark", "\uFEFF" + CLEAN),
                argumentSet("CRLF", CLEAN.replace("\n", "\r\n")),
                argumentSet("no last line end", CLEAN.strip()),
                argumentSet("semicolons", CLEAN.replace(',', ';')),
                argumentSet("tabs", CLEAN.replace(',', '\t')),
                argumentSet("spaces", CLEAN.replace(",", "  ")),
                argumentSet("quotes", quoted),
                argumentSet("quotes and semicolons", quoted.replace(',', ';')),
                argumentSet("quotes after spaces", quoted.replace(",", ", ")),
                argumentSet("padding", CLEAN.replace(",", " , ")),
                argumentSet("capitals", CLEAN.replace("source,target", "Source,TARGET")),
                argumentSet("units", CLEAN.replace("weight,time", "Weight (kg),Start date")),
                argumentSet("other order", CLEAN.replaceAll("(?m)^(.*?),(.*)$", "$2,$1")),
                argumentSet("no header", CLEAN.substring(CLEAN.indexOf('\n') + 1)),
                argumentSet("a title", "Who met whom, and when\n\n" + CLEAN),
                argumentSet("a title above other names", "Who met whom\n" + CLEAN.replace("source,target", "a,b")),
                argumentSet("empty rows", CLEAN.replace("\n", "\n\n,,,\n  \n")),
                argumentSet("a short row", CLEAN.replace("Ada,,", "Ada")),
                argumentSet("missing values as R writes them", CLEAN.replace("Ada,,", "Ada,NA,NA")),
                argumentSet("accents apart", Normalizer.normalize(CLEAN, Normalizer.Form.NFD)),
                argumentSet("exponent", CLEAN.replace("1.5", "15E-1")),
                argumentSet("decimal commas", german),
                argumentSet("a decimal comma in quotes", CLEAN.replace("1.5", "\"1,5\"")),
                argumentSet("decimal commas and tabs", german.replace(';', '\t')),
                argumentSet("year first with slashes", CLEAN.replace("2015-03-01", "2015/3/1")),
                argumentSet("day first", dated(german, "01/03/2015", "23/11/2016")),
                argumentSet("day first with points", dated(german, "1.3.2015", "23.11.2016")),
                argumentSet("month first", dated(CLEAN, "3/1/2015", "11/23/2016")),
                argumentSet("months by name", dated(CLEAN, "01-Mar-2015", "\"November 23, 2016\"")));
    }

    private static String dated(String text, String first, String second) {
        return text.replace("2015-03-01", first).replace("2016-11-23", second);
    }

    @ParameterizedTest
    @MethodSource("readable")
    void isReadAsTheCleanFileIs(String text) throws IOException {
        EdgeList edges = read(text);
        assertThat(edges.links()).isEqualTo(LINKS);
        assertThat(edges.labels()).isEqualTo(Labels.ONE_KIND);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                // No header
                "1 2\n2 3\n",
                "1\t2\n2\t3\n",
                "   1    2 \n   2    3 \n",
                "# Directed graph: a, b\n# FromNodeId\tToNodeId\n1\t2\n2\t3\n",
                "% sym unweighted\n% 2 3 3\n1 2 \n2 3 \n",
                "%%MatrixMarket matrix coordinate pattern general\n% a, b\n3 3 2\n1 2\n2 3\n",
                "%MatrixMarket matrix coordinate pattern symmetric\n\n3 3 2\n1 2\n2 3\n",
                "1 2 {}\n2 3 {}\n",
                // Other headers
                "from,to\n1,2\n2,3\n",
                "src,dst\n1,2\n2,3\n",
                "node_1,node_2\n1,2\n2,3\n",
                ":START_ID,:END_ID\n1,2\n2,3\n",
                ":START_ID(Person),:TYPE,:END_ID(Person)\n1,KNOWS,2\n2,KNOWS,3\n",
                "user_id,friend_id\n1,2\n2,3\n",
                "id,friend\n1,2\n2,3\n",
                "to,from\n2,1\n3,2\n",
                ",protein1,protein2\n0,1,2\n1,2,3\n",
                "head,relation,tail\n1,likes,2\n2,likes,3\n",
                // Ids that became floats
                "1,2.0\n2,3.0\n",
                "source;target\n1,0;2,0\n2;3,0\n",
                "1.000000000000000000e+00 2.000000000000000000e+00\n2.000000000000000000e+00 3.000000000000000000e+00\n",
                // Comments among the rows
                "source,target\n1,2\n#2,3\n2,3\n",
                "source,target\n1,2\n  # it's \"odd, this\n2,3\n",
                "1 2\n% 5 6\n2 3\n# end"
            })
    void isAPathOfThreeNodes(String text) throws IOException {
        EdgeList edges = read(text);
        assertThat(edges.links()).containsExactly(new Link("1", "2", null, null), new Link("2", "3", null, null));
        assertThat(edges.labels()).isEqualTo(Labels.ONE_KIND);
    }

    static Stream<Arguments> firstLinks() {
        return Stream.of(
                argumentSet("KONECT", "% asym\n1\t2 5 1100\n2\t3 1 1200\n", new Link("1", "2", 5.0, 1100L)),
                argumentSet("SNAP with times", "1 2 1082040961\n", new Link("1", "2", null, 1082040961L)),
                argumentSet("names without a header", "Ada Bo\nBo Cy\n", new Link("Ada", "Bo", null, null)),
                argumentSet("spaces in quotes", "\"A B\" C 2\n", new Link("A B", "C", 2.0, null)),
                argumentSet("R's round ids", "from,to\n1e+05,7\n", new Link("100000", "7", null, null)),
                argumentSet("versions", "from,to\n1.0,1.10\n1.10,1.1\n", new Link("1.0", "1.10", null, null)),
                argumentSet("a hash in a name", "from,to\n\"#a\",C#\n", new Link("#a", "C#", null, null)),
                argumentSet(
                        "backslashes",
                        "from,to\n\"C:\\dir\\\",\"a\\\\b\"\n",
                        new Link("C:\\dir\\", "a\\\\b", null, null)),
                argumentSet("apostrophes", "from,to\n'a,O'Neil'\n", new Link("'a", "O'Neil'", null, null)),
                argumentSet("thousands", "from;to;weight\na;b;1.234,5\n", new Link("a", "b", 1234.5, null)),
                argumentSet("a fraction as time", "from,to,time\na,b,1.5\n", new Link("a", "b", null, 1.5)),
                argumentSet(
                        "an offset",
                        "from,to,time\na,b,2015-03-01 10:00:00.5+02:00\n",
                        at("2015-03-01T10:00:00.5+02:00")),
                argumentSet("no zone", "from,to,time\na,b,2015-03-01T10:00\n", at("2015-03-01T10:00Z")),
                argumentSet("the afternoon", "from,to,time\na,b,3/13/2015 2:30 PM\n", at("2015-03-13T14:30Z")));
    }

    private static Link at(String time) {
        return new Link("a", "b", null, ZonedDateTime.parse(time));
    }

    @ParameterizedTest
    @MethodSource("firstLinks")
    void startsWith(String text, Link link) throws IOException {
        assertThat(read(text).links()).first().isEqualTo(link);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            userId,movieId,rating,timestamp/1,2,4.5,964982703/2,1,3,964982931         | User     | Movie
            USERID,MOVIEID,RATING,TIMESTAMP/1,2,4.5,964982703.0/2,1,3,964982931.0     | User     | Movie
            Date;Product ID;Customer ID;Stars/964982703;2;1;4,5/964982931;1;2;3       | Customer | Product
            review_id,user_id,business_id,stars,ts/7,1,2,4.5,964982703                | User     | Business
            :START_ID(Drug),:END_ID(Gene),score:float,time:long/1,2,4.5,964982703/2,1 | Drug     | Gene
            drug,side effect,weight,time/1,2,4.5,964982703/1,3                        | Drug     | SideEffect
            % bip weighted/1 2 4.5 964982703/2 1 3 964982931                          | Source   | Target
            """)
    void ratingsHaveTwoLabelsAWeightAndATime(String lines, String source, String target) throws IOException {
        EdgeList edges = read(lines.replace('/', '\n'));
        assertThat(edges.labels()).isEqualTo(new Labels(source, target));
        assertThat(edges.links()).first().isEqualTo(new Link("1", "2", 4.5, 964982703L));
    }

    @Test
    void aMatrixThatIsNotSquareHasTwoSides() throws IOException {
        assertThat(read("%%MatrixMarket matrix coordinate real general\n2 3 1\n1 1 0.5\n")
                        .labels()
                        .twoSided())
                .isTrue();
    }

    @Test
    void namesInBothColumnsAreOneKindOfNode() throws IOException {
        assertThat(read("employee,boss\nAda,Bo\nBo,Cy\n").labels()).isEqualTo(Labels.ONE_KIND);
    }

    @Test
    void theUserSettlesWhatTheFileLeavesOpen() throws IOException {
        Path file = write("drug,gene\n1,2\n2,1\n".getBytes(UTF_8));
        assertThat(EdgeList.read(file, Sides.ONE).labels()).isEqualTo(Labels.ONE_KIND);
        assertThat(EdgeList.read(file, Sides.TWO).labels()).isEqualTo(new Labels("Drug", "Gene"));
        assertThat(read("1 2 4\n2 1 3\n").notes()).last().asString().contains("-Dsides=2");
    }

    @Test
    void readsUtf16AndGzip() throws IOException {
        Path gzipped = folder.resolve("my [edges].csv.gz");
        try (var out = new GZIPOutputStream(Files.newOutputStream(gzipped))) {
            out.write(CLEAN.replace(',', '\t').getBytes(UTF_16));
        }
        assertThat(EdgeList.read(gzipped, Sides.UNSAID).links()).isEqualTo(LINKS);
    }

    @Test
    void saysWhatItLeftOut() throws IOException {
        assertThat(read("Who met whom\n\n" + CLEAN.replace("time", "time,Notes") + "#a,b\n")
                        .notes())
                .containsExactly(
                        "Columns: source -> target, weight from weight, time from time.",
                        "Columns not used: Notes.",
                        "Rows skipped above the header: 1.",
                        "Comments skipped among the rows: 1. Put quotes round a name that starts with # or %.",
                        "Rows without a weight: 1.",
                        "Rows without a time: 1.");
    }

    static Stream<Arguments> faulty() {
        return Stream.of(
                argumentSet("empty", "", "no rows"),
                argumentSet("header only", "source,target\n", "no rows"),
                argumentSet("one column", "a\nb\n", "No row has two cells"),
                argumentSet("a column twice", CLEAN.replace("time", "weight"), "names a column twice"),
                argumentSet("two files in one", CLEAN + CLEAN, "the header is repeated"),
                argumentSet("total row", CLEAN + "Total,,3.5,\n", "Line 5 [Total] [] [3.5]: the target is missing"),
                argumentSet("after a long cell", "from,to,note\n# c\na,b,\"x\n\ny\"\n\nc\n", "Line 7 [c]: the target"),
                argumentSet("bare comma", CLEAN.replace("Zoë", "Lee, Bo"), "there are more cells"),
                argumentSet("bare comma, no header", "a,b\nb,c\nLee, Bo,a\n", "The third column holds a"),
                argumentSet("stray quotes", "source,target\na,\"b\nc,d\"\n", "a name runs over several lines"),
                argumentSet("open quote", "# c\nfrom,to,note\na,b,\"x\nc,d,y\n", "quote"),
                argumentSet("open quote, semicolons", "from;to;note\na;b;\"x\nc;d;y\n", "quote"),
                argumentSet(
                        "NA",
                        "source,target\na,NA\nb,NA\n",
                        "Line 2 [a] [NA]: the target is NA, which stands for a missing"),
                argumentSet("NA without a header", "a,NA\nb,NA\n", "Line 1 [a] [NA]: the target is NA"),
                argumentSet("nan among ids", "1.0 2.0\nnan 2.0\n", "the source is nan"),
                argumentSet("a failed lookup", "from,to\na,b\n#N/A,b\n", "the source is #N/A"),
                argumentSet("a rounded id", "from,to\n1.23457E+11,5\n", "an id that was rounded"),
                argumentSet("triples", "a likes b\nb likes c\n", "Add a header"),
                argumentSet("one kind or two", "drug,gene\n1,2\n2,1\n", "Are Drug 1 and Gene 1 the same node?"),
                argumentSet("a failed formula", CLEAN.replace("1.5", "#DIV/0!"), "[#DIV/0!] [2015-03-01]: the weight"),
                argumentSet("no source", "target,weight,time\na,1,2015\n", "does not have two columns of nodes"),
                argumentSet("not a number", CLEAN.replace("1.5", "high"), "[high] [2015-03-01]: the weight"),
                argumentSet("thousands or decimals", "from;to;weight\na;b;1.234\n", "may be 1.234 or 1234"),
                argumentSet(
                        "day or month", CLEAN.replace("2015-03-01", "01/03/2015"), "may be 2015-03-01 or 2015-01-03"),
                argumentSet("both orders", dated(CLEAN, "13/1/2015", "1/13/2015"), "not written as the rest"),
                argumentSet(
                        "no such day",
                        dated(CLEAN, "2015-02-30", ""),
                        "Line 2 [Zoë] [Ada] [1.5] [2015-02-30]: the time"),
                argumentSet(
                        "no such month",
                        CLEAN.replace("2016-11", "2016-13"),
                        "Line 3 [Ada] [007] [2] [2016-13-23]: the time"),
                argumentSet("no such hour", CLEAN.replace("-23", "-23 25:00"), "[2016-11-23 25:00]: the time"),
                argumentSet("many faults", CLEAN + "x\n".repeat(12), "and 2 more"));
    }

    @ParameterizedTest
    @MethodSource("faulty")
    void isRefusedWithItsCause(String text, String cause) {
        assertThatIllegalArgumentException().isThrownBy(() -> read(text)).withMessageContaining(cause);
    }

    @Test
    void anotherEncodingIsRefused() {
        for (var charset : List.of(ISO_8859_1, UTF_16LE)) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> EdgeList.read(write(CLEAN.getBytes(charset)), Sides.UNSAID))
                    .withMessageContaining("the text is not UTF-8");
        }
    }

    @Test
    void duckDbFetchesNoExtension() throws SQLException {
        try (var duckDb = Table.connect();
                var statement = duckDb.createStatement();
                var settings = statement.executeQuery("SELECT current_setting('autoinstall_known_extensions'), "
                        + "current_setting('autoload_known_extensions')")) {
            assertThat(settings.next()).isTrue();
            assertThat(List.of(settings.getBoolean(1), settings.getBoolean(2))).containsOnly(false);
        }
    }

    private EdgeList read(String text) throws IOException {
        return EdgeList.read(write(text.getBytes(UTF_8)), Sides.UNSAID);
    }

    private Path write(byte[] content) throws IOException {
        return Files.write(folder.resolve("edges.csv"), content);
    }
}
