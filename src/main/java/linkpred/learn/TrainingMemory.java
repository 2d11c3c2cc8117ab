package linkpred.learn;

import linkpred.learn.boost.Booster;
import linkpred.learn.boost.Examples;
import linkpred.learn.boost.LogisticRegression;
import linkpred.run.Job;

/**
 * Refuses a training that cannot fit, before it has computed any example. The peak comes last, in the refit, when all the
 * examples, the validation graph and the learner's scratch space are held together. The first fold tells their sizes.
 */
final class TrainingMemory {
    private TrainingMemory() {}

    /** @param fold the step that holds the first fold's graph and prepared features, and nothing else */
    static void require(double rowsPerFold, int foldCount, int width, boolean timed, Job fold) {
        long rows = (long) (rowsPerFold * foldCount);
        long examples = (timed ? rows : rows + (long) rowsPerFold) * Examples.bytesPerRow(width);
        long fitting = Math.max(LogisticRegression.scratchBytes(rows, width), Booster.scratchBytes(rows, width));
        try (Job trial = fold.step("Training")) {
            trial.reserve(examples + fitting + fold.heldBytes());
        }
    }
}
