package linkpred.bench;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;

/** The Python peers for one graph, in a process that starts with the first call. See peers.py. */
final class Python implements AutoCloseable {
    private record Reply(double seconds, boolean estimated, int width) {}

    private final Dataset data;
    private final Path folder;
    private final Effort effort;
    private Process process;

    Python(Dataset data, Path folder, Effort effort) {
        this.data = data;
        this.folder = folder;
        this.effort = effort;
    }

    static ProcessBuilder script(String name, Object... arguments) {
        List<String> command = new ArrayList<>();
        command.add(Benchmark.CACHE.resolve("python/bin/python").toString());
        command.add(Path.of("src", "bench", "python", name).toString());
        Arrays.stream(arguments).map(Object::toString).forEach(command::add);
        var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        // Settings that hold OpenBLAS to older instructions would slow the peers.
        builder.environment().keySet().removeIf(variable -> variable.startsWith("OPENBLAS_"));
        builder.environment().put("OMP_NUM_THREADS", "2");
        return builder;
    }

    Outcome call(String function, Object... arguments) {
        var request =
                Map.of("function", function, "arguments", arguments, "cap", effort.peerCap(), "round", effort.round());
        try {
            if (process == null || !process.isAlive()) {
                start();
            }
            process.outputWriter(UTF_8)
                    .append(new Gson().toJson(request))
                    .append('\n')
                    .flush();
            double start = Stopwatch.now();
            CompletableFuture<Void> watchdog = CompletableFuture.runAsync(
                    process::destroyForcibly,
                    CompletableFuture.delayedExecutor((long) (effort.hardCap() * 1e3), MILLISECONDS));
            Reply reply = new Gson().fromJson(process.inputReader(UTF_8).readLine(), Reply.class);
            watchdog.cancel(false);
            if (reply == null) {
                close();
                throw Stopwatch.now() - start >= effort.hardCap()
                        ? new Stopwatch.Capped(effort.hardCap(), effort.hardCap())
                        : new IllegalStateException(function + " failed in Python");
            }
            var doubles = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("answer")))
                    .order(LITTLE_ENDIAN)
                    .asDoubleBuffer();
            var answer = new Answer(reply.width(), new double[doubles.remaining()]);
            doubles.get(answer.cells);
            return reply.estimated() ? Outcome.estimated(reply.seconds(), answer) : Outcome.of(reply.seconds(), answer);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Writes numbers to a file, and returns its path for use as an argument. */
    String file(String name, double[] numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * numbers.length).order(LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(numbers);
        try {
            return Files.write(folder.resolve(name), bytes.array()).toString();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void start() throws IOException {
        double[] links = IntStream.range(0, data.size())
                .mapToObj(link -> new double[] {data.sources[link], data.targets[link], (double) data.time(link)})
                .flatMapToDouble(Arrays::stream)
                .toArray();
        process = script("peers.py", file("links", links), data.nodeCount, folder.resolve("answer"))
                .start();
    }

    @Override
    public void close() {
        if (process != null) {
            process.destroyForcibly().onExit().join();
        }
    }
}
