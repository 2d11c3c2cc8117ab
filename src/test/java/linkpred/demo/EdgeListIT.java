package linkpred.demo;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.argumentSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.time.LocalDate;
import java.time.ZonedDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import linkpred.server.Server;
import linkpred.server.SharedServer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Files as people save them: each loads as the clean one does, or loads nothing and says why. */
class EdgeListIT {
    private static final String CLEAN = """
            source,target,weight,time
            Zoë,Ada,1.5,2015-03-01
            Ada,007,2,2016-11-23
            007,Ada,,
            """;
    private static final List<List<Object>> LINKS = List.of(
            Arrays.asList("007", "Ada", null, null),
            List.of("Ada", "007", 2.0, LocalDate.of(2016, 11, 23)),
            List.of("Zoë", "Ada", 1.5, LocalDate.of(2015, 3, 1)));

    private final Server server = SharedServer.empty();

    @TempDir
    private Path folder;

    static Stream<Arguments> readable() {
        String quoted = CLEAN.replaceAll("[^,\n]+", "\"$0\"");
        return Stream.of(
                argumentSet("clean", CLEAN),
                argumentSet("byte-order mark", "\uFEFF" + CLEAN),
                argumentSet("CRLF", CLEAN.replace("\n", "\r\n")),
                argumentSet("no last line end", CLEAN.strip()),
                argumentSet("semicolons", CLEAN.replace(',', ';')),
                argumentSet("tabs", CLEAN.replace(',', '\t')),
                argumentSet("quotes", quoted),
                argumentSet("quotes and semicolons", quoted.replace(',', ';')),
                argumentSet("spaces", CLEAN.replace(",", " , ")),
                argumentSet("capitals", CLEAN.replace("source,target", "Source,TARGET")),
                argumentSet("other order", CLEAN.replaceAll("(?m)^(.*?),(.*)$", "$2,$1")),
                argumentSet("empty rows", CLEAN.replace("\n", "\n\n,,,\n  \n")),
                argumentSet("accents apart", Normalizer.normalize(CLEAN, Normalizer.Form.NFD)),
                argumentSet("dates with slashes", CLEAN.replace("2015-03-01", "2015/3/1")),
                argumentSet("exponent", CLEAN.replace("1.5", "15E-1")));
    }

    @ParameterizedTest
    @MethodSource("readable")
    void loadsAsTheCleanFileDoes(String text) throws IOException {
        assertThat(load(text.getBytes(UTF_8))).containsExactly("Loaded 3 rows.");
        assertThat(links()).isEqualTo(LINKS);
    }

    @Test
    void readsUtf16() throws IOException {
        load(CLEAN.replace(',', '\t').getBytes(UTF_16));
        assertThat(links()).isEqualTo(LINKS);
    }

    @Test
    void readsGzip() throws IOException {
        Path file = folder.resolve("my edges.csv.gz");
        try (var out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(("\uFEFF" + CLEAN).getBytes(UTF_8));
        }
        EdgeList.load(server, file);
        assertThat(links()).isEqualTo(LINKS);
    }

    @Test
    void readsNumbersAndInstantsAsTimes() throws IOException {
        load("source,target,time\na,a,2015\nb,a,1.5\nc,a,2015-03-01 10:00:00+02:00\n".getBytes(UTF_8));
        assertThat(links())
                .extracting(link -> link.get(3))
                .containsExactly(2015L, 1.5, ZonedDateTime.parse("2015-03-01T10:00+02:00"));
    }

    @Test
    void saysWhatItLeftOut() throws IOException {
        String text = "Who met whom\n\n" + CLEAN.replace("time", "time,Notes");
        assertThat(load(text.replace("\n", "\r\n").getBytes(UTF_8)))
                .containsExactly(
                        "Loaded 3 rows.", "Rows skipped above the header: 1.", "Columns not used: [\"notes\"].");
        assertThat(links()).isEqualTo(LINKS);
    }

    static Stream<Arguments> faulty() {
        return Stream.of(
                argumentSet("empty", "", "header with source and target"),
                argumentSet("other names", CLEAN.replace("source", "from"), "header with source and target"),
                argumentSet("a column twice", CLEAN.replace("time", "weight"), "names a column twice"),
                argumentSet("title of two lines", "\"Who\nmet\"\n" + CLEAN, "remove the title"),
                argumentSet("header only", "source,target\n", "no rows"),
                argumentSet("two files in one", CLEAN + CLEAN, "the header is repeated"),
                argumentSet(
                        "total row",
                        CLEAN + "Total,,3.5,\n",
                        "Row 5 [Total] [] [3.5] []: the source or the target is missing"),
                argumentSet("bare comma", CLEAN.replace("Zoë", "Lee, Bo"), "there are more cells"),
                argumentSet("loose quote", CLEAN.replace(",007", ", \"007\""), "a space stands before"),
                argumentSet("stray quotes", "source,target\na,\"b\nc,d\"\n", "a name runs over several lines"),
                argumentSet(
                        "decimal comma", CLEAN.replace(',', ';').replace('.', ','), "[1,5] [2015-03-01]: the weight"),
                argumentSet("not a number", CLEAN.replace("1.5", "NaN"), "[NaN] [2015-03-01]: the weight"),
                argumentSet("day or month", CLEAN.replace("2015-03-01", "01/03/2015"), "[01/03/2015]: the time"),
                argumentSet("no such day", CLEAN.replace("2015-03-01", "2015-02-30"), "FEBRUARY 30"),
                argumentSet("many faults", CLEAN + "x\n".repeat(12), "and 2 more"));
    }

    @ParameterizedTest
    @MethodSource("faulty")
    void loadsNothingAndNamesTheCause(String text, String cause) {
        assertRefused(text.getBytes(UTF_8), cause);
    }

    @Test
    void refusesAnotherEncoding() {
        assertRefused(CLEAN.getBytes(ISO_8859_1), "the text is not UTF-8");
    }

    private void assertRefused(byte[] content, String cause) {
        assertThatThrownBy(() -> load(content)).hasMessageContaining(cause);
        assertThat(server.run("MATCH (n) RETURN n")).isEmpty();
    }

    private List<String> load(byte[] content) throws IOException {
        return EdgeList.load(server, Files.write(folder.resolve("edges.csv"), content));
    }

    private List<List<Object>> links() {
        return server
                .run("MATCH (a:Node)-[r:LINK]->(b:Node) RETURN [a.name, b.name, r.weight, r.time] ORDER BY a.name")
                .stream()
                .map(row -> row.get(0).asList())
                .toList();
    }
}
