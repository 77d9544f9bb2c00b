"""Writes test/fixtures/scikit-learn-trees.json: what scikit-learn answers on the two reference tables.

Run it from the project's root. Settings are chosen so that no two splits tie.
"""

import json

import numpy as np
import pandas as pd
import sklearn
from sklearn import ensemble, tree

diabetes = pd.read_csv("test/fixtures/diabetes.csv")
# scikit-learn's trees see floats, so both sides are given the same rounded numbers.
x = diabetes.drop(columns=["progression", "fold"]).to_numpy("float32").astype(float)
number = diabetes.progression.to_numpy(float)
targets = {0: number, 2: (number > 150).astype(int), 3: np.digitize(number, [100, 190])}
weights = 0.5 + (np.arange(len(x)) * 37 % 101) / 40
TRAIN = slice(0, 400)
SHOWN = slice(0, None, 9)
cases = []


def record(algorithm, params, peer, classes=0, weighted=False, **more):
    peer.fit(x[TRAIN], targets[classes][TRAIN], sample_weight=weights[TRAIN] if weighted else None)
    answers = peer.predict_proba(x[SHOWN]) if classes else peer.predict(x[SHOWN])
    extras = {name: list(read(peer)) for name, read in more.items()}
    cases.append(dict(algorithm=algorithm, params=params, classCount=classes, weighted=weighted, predictions=list(answers.ravel()), **extras))


def record_tree(classes=0, weighted=False, **params):
    kind = tree.DecisionTreeClassifier if classes else tree.DecisionTreeRegressor
    rows = x[TRAIN], targets[classes][TRAIN], weights[TRAIN] if weighted else None
    shapes = {tuple(kind(**params, random_state=seed).fit(*rows).tree_.feature) for seed in range(30)}
    assert len(shapes) == 1, f"two splits tie under {params}"
    path = kind(**params).cost_complexity_pruning_path(*rows)
    more = {} if "ccp_alpha" in params else dict(alphas=lambda _: path.ccp_alphas, impurities=lambda _: path.impurities)
    record("tree", params, kind(**params), classes, weighted, **more)


for weighted in (False, True):
    record_tree(0, weighted, max_depth=4, min_samples_leaf=10)
    record_tree(0, weighted, criterion="poisson", max_depth=4, min_samples_leaf=10)
    record_tree(0, weighted, criterion="absolute_error", max_depth=2, min_samples_leaf=10)
    for classes in (2, 3):
        for criterion in ("gini", "entropy"):
            record_tree(classes, weighted, criterion=criterion, max_depth=3, min_samples_leaf=30)
record_tree(max_leaf_nodes=9)
record_tree(min_samples_split=0.15, min_samples_leaf=0.02)
record_tree(min_impurity_decrease=60)
record_tree(min_samples_leaf=5, ccp_alpha=70)
record_tree(3, class_weight="balanced", max_leaf_nodes=6)

for classes, params in ((2, dict(n_estimators=12)), (3, dict(n_estimators=12, learning_rate=0.5))):
    says = dict(errors=lambda peer: peer.estimator_errors_, says=lambda peer: peer.estimator_weights_ / 2)
    record("adaboost", params, ensemble.AdaBoostClassifier(**params), classes, **says)

# With fewer distinct values than bins, histograms lose nothing; rounding the table makes it so.
x = x.round(0)
SHOWN = slice(0, 400, 9)
for classes, loss in ((0, "squared_error"), (0, "poisson"), (0, "gamma"), (2, "log_loss")):
    params = dict(loss=loss, max_leaf_nodes=5, l2_regularization=1, min_samples_leaf=30)
    kind = ensemble.HistGradientBoostingClassifier if classes else ensemble.HistGradientBoostingRegressor
    record("boosting", params | dict(n_estimators=15), kind(**params, max_iter=15), classes)

with open("test/fixtures/scikit-learn-trees.json", "w") as file:
    lines = ",\n".join(json.dumps(case) for case in cases)
    file.write(f'{{"version": "{sklearn.__version__}", "cases": [\n{lines}\n]}}\n')
