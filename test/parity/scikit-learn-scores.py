"""Writes test/fixtures/scikit-learn-scores.json: scikit-learn's metrics and linear models on made-up rows.

Run it from the project's root.
"""

import json

import numpy as np
import sklearn
from sklearn import linear_model, metrics

random = np.random.default_rng(0)
ROWS = 40
x = (random.normal(size=(ROWS, 3)) * [1, 100, 0.01]).round(5)
level = random.integers(0, 3, ROWS)
weights = random.uniform(0.2, 3, ROWS).round(2)
exposure = random.uniform(0.5, 2, ROWS).round(2)
signal = x[:, 0] + (level == 1) + random.normal(size=ROWS)
actual = {0: np.exp(signal / 2).round(2), 2: (signal > 0.5).astype(int), 3: np.digitize(signal, [-0.3, 1])}
# Rounded, so that probabilities tie.
shares = {classes: random.integers(1, 6, (ROWS, classes)) for classes in (2, 3)}
predicted = {classes: counts / counts.sum(axis=1, keepdims=True) for classes, counts in shares.items()}
predicted[0] = (actual[0] * random.uniform(0.5, 2, ROWS)).round(2)
scores, fits = [], []


def score(classes, name, peer, answers, spec={}, **options):
    for weight in (None, weights):
        value = peer(actual[classes], answers, sample_weight=weight, **options)
        scores.append(dict(spec=dict(name=name, **spec), classCount=classes, weighted=weight is not None, value=value))


for classes in (2, 3):
    chances, decided = predicted[classes], predicted[classes].argmax(axis=1)
    ranked = chances[:, 1] if classes == 2 else chances
    score(classes, "neg_log_loss", metrics.log_loss, chances)
    score(classes, "neg_brier_score", metrics.brier_score_loss, ranked)
    score(classes, "accuracy", metrics.accuracy_score, decided)
    score(classes, "balanced_accuracy", metrics.balanced_accuracy_score, decided)
    score(classes, "f1_macro", metrics.f1_score, decided, average="macro")
    score(classes, "roc_auc", metrics.roc_auc_score, ranked, multi_class="ovr")
    score(classes, "average_precision", metrics.average_precision_score, ranked)
for name in ("f1", "precision", "recall"):
    peer = getattr(metrics, f"{name}_score")
    score(2, name, peer, predicted[2].argmax(axis=1))
    score(2, name, peer, (predicted[2][:, 0] <= 0.35).astype(int), dict(positiveClass=0, threshold=0.35), pos_label=0)
score(0, "rmse", metrics.root_mean_squared_error, predicted[0])
score(0, "neg_mean_absolute_error", metrics.mean_absolute_error, predicted[0])
score(0, "r2", metrics.r2_score, predicted[0])
score(0, "poisson_deviance", metrics.mean_poisson_deviance, predicted[0])
score(0, "gamma_deviance", metrics.mean_gamma_deviance, predicted[0])
score(0, "tweedie_deviance", metrics.mean_tweedie_deviance, predicted[0], dict(power=1.3), power=1.3)
score(0, "pinball", metrics.mean_pinball_loss, predicted[0], dict(quantile=0.8), alpha=0.8)

mean = np.average(x, axis=0, weights=weights)
design = np.hstack([(x - mean) / np.sqrt(np.average((x - mean) ** 2, axis=0, weights=weights)), np.eye(3)[level]])
EXACT = dict(tol=1e-12, max_iter=10_000)


def record(classes, params, answers, exposed=False):
    fits.append(dict(classCount=classes, params=params, exposed=exposed, predictions=answers[:8].ravel().tolist()))


for alpha, peer in ((0, linear_model.LinearRegression()), (5, linear_model.Ridge(5))):
    record(0, dict(alpha=alpha), peer.fit(design, actual[0], weights).predict(design))
for classes in (2, 3):
    peer = linear_model.LogisticRegression(C=1 / 2, **EXACT)
    record(classes, dict(alpha=2), peer.fit(design, actual[classes], weights).predict_proba(design))
# scikit-learn's Poisson penalty is on the mean loss, and it takes exposure as the weight of a rate.
peer = linear_model.PoissonRegressor(alpha=2 / (weights * exposure).sum(), **EXACT)
record(0, dict(alpha=2), peer.fit(design, actual[0] / exposure, weights * exposure).predict(design) * exposure, True)

rows = dict(columns=x.T, level=level, weights=weights, exposure=exposure)
fixture = {name: values.tolist() for name, values in rows.items()}
for name, arrays in dict(actual=actual, predicted=predicted).items():
    fixture[name] = {classes: values.ravel().tolist() for classes, values in arrays.items()}
with open("test/fixtures/scikit-learn-scores.json", "w") as file:
    json.dump(dict(version=sklearn.__version__, scores=scores, fits=fits, **fixture), file)
