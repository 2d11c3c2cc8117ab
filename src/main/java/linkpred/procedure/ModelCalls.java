package linkpred.procedure;

import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import linkpred.learn.TrainingReport;
import linkpred.run.BadInput;
import linkpred.run.Config;
import linkpred.run.Spelling;
import linkpred.store.Models;
import org.jspecify.annotations.Nullable;
import org.neo4j.procedure.Description;
import org.neo4j.procedure.Mode;
import org.neo4j.procedure.Name;
import org.neo4j.procedure.NotThreadSafe;
import org.neo4j.procedure.Procedure;

/** Lists, drops, exports and imports stored models. */
public final class ModelCalls extends Calls {
    static final List<Usage> USAGES = List.of(
            new Usage("linkpred.models", List.of(), "CALL linkpred.models()"),
            new Usage("linkpred.exportModel", List.of(), "CALL linkpred.exportModel('friends')"),
            new Usage(
                    "linkpred.importModel",
                    List.of(),
                    "CALL linkpred.exportModel('friends') YIELD json CALL linkpred.importModel('copy', json) YIELD model RETURN model"),
            new Usage("linkpred.dropModel", List.of(), "CALL linkpred.dropModel('copy')"));

    /** A model that cannot be read is listed too, so that it can be found and dropped: its last three columns are null. */
    public record Listed(
            String model,
            @Nullable ZonedDateTime created,
            @Nullable Map<String, Object> config,
            @Nullable Map<String, @Nullable Object> metrics,
            @Nullable List<Map<String, @Nullable Object>> features) {}

    public record Named(String model) {}

    public record Exported(String model, String json) {}

    @Procedure(name = "linkpred.models", mode = Mode.READ)
    @NotThreadSafe
    @Description("The stored models, with the keys that each remembers and how well it did.")
    public Stream<Listed> models() {
        return stored().list().stream().map(ModelCalls::listed);
    }

    private static Listed listed(Models.Summary model) {
        TrainingReport report = model.report();
        return report == null
                ? new Listed(model.name(), model.created(), null, null, null)
                : new Listed(
                        model.name(),
                        model.created(),
                        model.config(),
                        report.metricsOf(model.name()),
                        report.features().stream()
                                .map(TrainingReport.Kept::columns)
                                .toList());
    }

    @Procedure(name = "linkpred.dropModel", mode = Mode.WRITE)
    @Description("Deletes a stored model. Predictions that it wrote stay.")
    public Stream<Named> dropModel(@Name("model") @Nullable String model) {
        return ArgumentError.guard(() -> {
            String name = name(model);
            stored().drop(name);
            return Stream.of(new Named(name));
        });
    }

    @Procedure(name = "linkpred.exportModel", mode = Mode.READ)
    @NotThreadSafe
    @Description("A stored model as JSON, for linkpred.importModel.")
    public Stream<Exported> exportModel(@Name("model") @Nullable String model) {
        return ArgumentError.guard(() -> {
            String name = name(model);
            return Stream.of(new Exported(name, stored().json(name)));
        });
    }

    @Procedure(name = "linkpred.importModel", mode = Mode.WRITE)
    @Description("Checks a model that linkpred.exportModel gave, and stores it under a name that is not in use.")
    public Stream<Named> importModel(@Name("model") @Nullable String model, @Name("json") @Nullable String json) {
        return ArgumentError.guard(() -> {
            String name = name(model);
            if (Config.peek(Map.of(ByModel.MODEL.name(), name), ByModel.MODEL) == null) {
                throw new BadInput("`model` is " + Spelling.show(name)
                        + ", which in a config means no model. Choose another name.");
            }
            if (json == null) {
                throw new BadInput("`json` is null. Give what linkpred.exportModel yields.");
            }
            Models models = stored();
            models.requireReadable(json, "`json`");
            models.lock();
            models.requireUnused(name, "Drop it with linkpred.dropModel, or choose another name.");
            models.put(name, json);
            return Stream.of(new Named(name));
        });
    }

    private Models stored() {
        return Models.of(store(), MeasureCalls.CATALOG);
    }

    private static String name(@Nullable String model) {
        if (model == null || model.isBlank()) {
            throw new BadInput("`model` must be " + ByModel.MODEL.expects() + ", but is " + Spelling.show(model) + ".");
        }
        return model;
    }
}
