package linkpred.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.lang3.SystemUtils;

/** Runs another program to its end. */
public final class Command {
    private Command() {}

    /** What the program printed; if it fails, that is the exception's text. */
    public static String run(Path folder, List<String> command) {
        return run(folder, command, Map.of());
    }

    static String run(Path folder, List<String> command, Map<String, String> environment) {
        try {
            var builder = new ProcessBuilder(command);
            builder.environment().putAll(environment);
            Process process = builder.directory(folder.toAbsolutePath().toFile())
                    .redirectErrorStream(true)
                    .start();
            process.getOutputStream().close();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            if (process.onExit().join().exitValue() != 0) {
                throw new IllegalStateException(command.getFirst() + " failed:\n" + output);
            }
            return output;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static String maven(Path folder, String... arguments) {
        var command = new ArrayList<>(List.of(SystemUtils.IS_OS_WINDOWS ? "mvn.cmd" : "mvn", "-B", "-q"));
        command.addAll(List.of(arguments));
        return run(folder, command);
    }
}
