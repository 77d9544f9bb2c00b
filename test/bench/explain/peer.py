"""The peers' side of run.mjs. It reads the table from standard input, and prints CPU seconds."""

import json
import sys
import time

import lightgbm
import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.inspection import partial_dependence, permutation_importance

sizes, models = json.loads(sys.argv[1]).values()
table = np.frombuffer(sys.stdin.buffer.read()).reshape(sizes["columns"] + 1, -1)
x, y = np.ascontiguousarray(table[:-1].T), table[-1]
cut = sizes["trained"]


def fresh(values, use):
    return values[cut : cut + sizes[use]]


def once(work):
    start = time.process_time()
    work()
    return time.process_time() - start


def seconds(work):
    return min(once(work) for _ in range(3))


def timings(model):
    model.fit(x[:cut], y[:cut])
    shuffled = fresh(x, "shuffled"), fresh(y, "shuffled")
    grid = dict(method="brute", grid_resolution=30, percentiles=(0.01, 0.99))
    return dict(
        prediction=seconds(lambda: model.predict(fresh(x, "predicted"))),
        permutation=seconds(lambda: permutation_importance(model, *shuffled, n_repeats=5)),
        dependence=seconds(lambda: partial_dependence(model, fresh(x, "averaged"), [2], **grid)),
    )


rounds, leaves = models["boosting"].values()
boosting = timings(HistGradientBoostingRegressor(max_iter=rounds, max_leaf_nodes=leaves, early_stopping=False))
booster = lightgbm.LGBMRegressor(n_estimators=rounds, num_leaves=leaves, n_jobs=1, verbose=-1).fit(x[:cut], y[:cut])
boosting["shap"] = seconds(lambda: booster.predict(fresh(x, "explained"), pred_contrib=True))
print(json.dumps(dict(boosting=boosting, forest=timings(RandomForestRegressor(**models["forest"])))))
