package linkpred.bench;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;

import com.google.gson.Gson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** The Python peers for one graph, in a process of their own. peers.py has the protocol. */
final class Python implements AutoCloseable {
    private final Path folder;
    private final Process process;

    Python(Dataset data) {
        ByteBuffer links = ByteBuffer.allocate(3 * Long.BYTES * data.size()).order(LITTLE_ENDIAN);
        for (int link = 0; link < data.size(); link++) {
            links.putLong(data.sources[link]).putLong(data.targets[link]).putLong(data.times[link]);
        }
        try {
            folder = Files.createTempDirectory("linkpred-python");
            Files.write(folder.resolve("links"), links.array());
            var builder = new ProcessBuilder(
                    Benchmark.CACHE.resolve("python/bin/python").toString(),
                    "src/bench/python/peers.py",
                    folder.toString(),
                    String.valueOf(data.nodeCount));
            // Settings that hold OpenBLAS to older instructions would slow the peers.
            builder.environment().keySet().removeIf(variable -> variable.startsWith("OPENBLAS_"));
            builder.environment().put("OMP_NUM_THREADS", "2");
            process = builder.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    boolean isAlive() {
        return process.isAlive();
    }

    /** Prepares a peer, which is named as "module.function". */
    Task task(String function, Object... arguments) {
        int task = (int) request("prepare", function, arguments);
        return new Task(() -> readAnswer((int) request("answer", task)), () -> request("seconds", task));
    }

    private double request(Object... words) {
        CompletableFuture<Void> watchdog = CompletableFuture.runAsync(
                process::destroyForcibly, CompletableFuture.delayedExecutor(Database.TIMEOUT.toSeconds(), SECONDS));
        try {
            process.outputWriter(UTF_8)
                    .append(new Gson().toJson(words))
                    .append('\n')
                    .flush();
            String reply = process.inputReader(UTF_8).readLine();
            if (reply == null) {
                throw new IOException(
                        "Python ended with status " + process.onExit().join().exitValue());
            }
            return Double.parseDouble(reply);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            watchdog.cancel(false);
        }
    }

    private Answer readAnswer(int width) {
        try {
            var doubles = ByteBuffer.wrap(Files.readAllBytes(folder.resolve("answer")))
                    .order(LITTLE_ENDIAN)
                    .asDoubleBuffer();
            var answer = new Answer(width, new double[doubles.remaining()]);
            doubles.get(answer.cells);
            return answer;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
        Stores.delete(folder);
    }
}
