"""Times one grid search in each installed peer. Reads the case as JSON, and prints a JSON line per peer."""

import importlib.util
import json
import os
import sys
import time

import pandas as pd
from sklearn import ensemble, tree
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit

case = json.loads(sys.argv[1])
cores = os.cpu_count()
is_regression = case["metric"] in ("rmse", "mae")
kind = "Regressor" if is_regression else "Classifier"
SCORERS = dict(rmse="neg_root_mean_squared_error", mae="neg_mean_absolute_error", log_loss="neg_log_loss", accuracy="accuracy")

x = pd.read_csv(case["csv"]).dropna(subset=case["target"])
y = x.pop(case["target"])
y = y if is_regression else y.astype("category").cat.codes
folds = PredefinedSplit(x.pop("fold")) if case["hasFolds"] else KFold(5, shuffle=True, random_state=0)
weights = dict(sample_weight=x.pop("weight").to_numpy()) if case["weighted"] else {}
for name in x.select_dtypes(exclude="number"):
    x[name] = x[name].astype("category") if case["algorithm"] == "boosting" else x[name].astype("category").cat.codes
x.columns = [f"c{i}" for i in range(x.shape[1])]


def peers():
    """Each peer's name, estimator and grid."""
    grid = case["grid"]
    if case["algorithm"] != "boosting":
        names = dict(tree="DecisionTree", forest="RandomForest", extra_trees="ExtraTrees", adaboost="AdaBoost")
        module = tree if case["algorithm"] == "tree" else ensemble
        yield "scikit-learn", getattr(module, names[case["algorithm"]] + kind)(random_state=0), grid
        return
    is_absolute = grid.get("loss") == ["absolute_error"]
    shared = {name: grid[name] for name in ("n_estimators", "learning_rate")}
    if importlib.util.find_spec("lightgbm"):
        model = getattr(importlib.import_module("lightgbm"), "LGBM" + kind)(n_jobs=1, verbose=-1, objective="l1" if is_absolute else None)
        yield "LightGBM", model, shared | dict(num_leaves=grid["max_leaf_nodes"], min_child_samples=grid["min_samples_leaf"])
    # XGBoost cannot limit a leaf's rows, so it sits out a grid over them.
    if importlib.util.find_spec("xgboost") and len(grid["min_samples_leaf"]) == 1:
        options = dict(n_jobs=1, grow_policy="lossguide", max_depth=0, enable_categorical=True)
        model = getattr(importlib.import_module("xgboost"), "XGB" + kind)(**options)
        yield "XGBoost", model, shared | dict(max_leaves=grid["max_leaf_nodes"]) | (dict(objective=["reg:absoluteerror"]) if is_absolute else {})


for name, model, grid in peers():
    GridSearchCV(model, {}, cv=2, n_jobs=cores, refit=False).fit(x[:1000], y[:1000])  # starts the processes
    start = time.perf_counter()
    search = GridSearchCV(model, grid, cv=folds, scoring=SCORERS[case["metric"]], n_jobs=cores, refit=False).fit(x, y, **weights)
    every_core = dict(n_jobs=cores) if "n_jobs" in model.get_params() else {}
    clone(model).set_params(**search.best_params_, **every_core).fit(x, y, **weights)
    print(json.dumps(dict(name=name, seconds=time.perf_counter() - start, score=abs(search.best_score_))), flush=True)
