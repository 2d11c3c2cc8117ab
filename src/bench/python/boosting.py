"""Boosted trees by LightGBM, with the settings of our booster."""

import lightgbm
import numpy as np

from graph import THREADS


def log_odds(graph, table_file, width, training_rows, booster):
    """Learns from the table's first rows, whose last column is the label, and answers for the others."""
    table = np.fromfile(table_file, "<f8").reshape(-1, width).astype(np.float32)
    training, test = np.split(np.ascontiguousarray(table[:, :-1]), [training_rows])
    labels = table[:training_rows, -1].copy()
    settings = {
        "objective": "binary",
        "learning_rate": booster["learningRate"],
        "num_leaves": booster["leaves"],
        "max_depth": booster["depth"],
        "min_sum_hessian_in_leaf": booster["leastHessian"],
        "min_data_in_leaf": 0,
        "max_bin": 64,
        "lambda_l2": booster["ridge"],
        "bagging_fraction": booster["rowShare"],
        "bagging_freq": 1,
        "feature_fraction": booster["featureShare"],
        "force_col_wise": True,
        "num_threads": THREADS,
        "verbosity": -1,
    }

    def work():
        model = lightgbm.train(settings, lightgbm.Dataset(training, labels), booster["mostTrees"])
        return lambda: model.predict(test, raw_score=True)[:, None]

    return work
