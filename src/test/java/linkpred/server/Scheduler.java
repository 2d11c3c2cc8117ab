package linkpred.server;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import org.neo4j.graphdb.GraphDatabaseService;
import org.neo4j.procedure.Context;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.Procedure;

/**
 * A second plugin, which repeats a statement as apoc.periodic.repeat does: on a thread of its own, through the database
 * that was injected into a call that has ended.
 */
public class Scheduler {
    private static final AtomicBoolean RUNNING = new AtomicBoolean();
    private static volatile CompletableFuture<Void> job;

    @Context
    public GraphDatabaseService database;

    @Procedure(name = "scheduler.repeat", mode = Mode.WRITE)
    public void repeat(@Name("statement") String statement) {
        start(database, statement);
    }

    private static void start(GraphDatabaseService database, String statement) {
        RUNNING.set(true);
        job = CompletableFuture.runAsync(
                () -> {
                    while (RUNNING.get()) {
                        database.executeTransactionally(statement);
                    }
                },
                Thread.ofPlatform().daemon()::start);
    }

    /** Fails if a run did. */
    @Procedure(name = "scheduler.cancel")
    public void cancel() {
        RUNNING.set(false);
        job.join();
    }

    /** This class as a jar for the plugins folder. */
    static Path jar() {
        String name = "linkpred/server/Scheduler.class";
        try (var bytes = Scheduler.class.getResourceAsStream("/" + name)) {
            Path jar = Files.createDirectories(Path.of("target")).resolve("scheduler.jar");
            try (var out = new JarOutputStream(Files.newOutputStream(jar))) {
                out.putNextEntry(new JarEntry(name));
                bytes.transferTo(out);
            }
            return jar;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
