package linkpred.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;

/** Cypher text in which a statement ends with a semicolon at the end of a line, or before a comment. */
public record Script(String text) {
    public static final Path FOLDER = Path.of("cypher");

    private static final Pattern END = Pattern.compile(";[ \\t]*(//.*)?$", Pattern.MULTILINE);
    private static final Pattern COMMENT_LINE = Pattern.compile("^\\s*//.*$", Pattern.MULTILINE);

    public static Script named(String name) {
        try {
            return new Script(Files.readString(FOLDER.resolve(name + ".cypher")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public List<String> statements() {
        return END.splitAsStream(COMMENT_LINE.matcher(text).replaceAll(""))
                .filter(statement -> !statement.isBlank())
                .toList();
    }
}
