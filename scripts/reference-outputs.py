"""Stores what OpenCV, scikit-learn and SciPy give on seeded inputs, for the unit tests to compare with.

Run it with the Python that `npm run bench` installs: bench/.work/python/bin/python scripts/reference-outputs.py
"""
import json

import cv2
import numpy as np
from scipy import ndimage, stats
from sklearn import cluster, decomposition, ensemble, metrics, neighbors, neural_network, pipeline, preprocessing

random = np.random.default_rng(1)


def store(path, value):
    with open(path, "w") as file:
        json.dump(value, file, separators=(",", ":"), default=lambda array: array.tolist())


def runs_of(mask):
    edges = np.diff(np.pad(mask.astype(int), ((0, 0), (1, 1))), axis=1)
    return [int(n) for (y, start), (_, end) in zip(np.argwhere(edges == 1), np.argwhere(edges == -1)) for n in (y, start, end)]


def blob(side, smoothing):
    field = ndimage.gaussian_filter(random.normal(size=(side, side)), smoothing)
    labels, _ = ndimage.label(field > np.median(field), np.ones((3, 3)))
    return np.pad(labels == np.bincount(labels.ravel())[1:].argmax() + 1, 1).astype(np.uint8)


def contour_case(mask):
    (contour,), _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    area, hull = cv2.contourArea(contour), cv2.contourArea(cv2.convexHull(contour))
    try:
        found = cv2.convexityDefects(contour, cv2.convexHull(contour, returnPoints=False))
        depths = [] if found is None else found.reshape(-1, 4)[:, 3] / 256
    except cv2.error:  # OpenCV refuses some contours that touch themselves.
        depths = None
    return dict(runs=runs_of(mask), contour=contour.ravel(), area=area, perimeter=cv2.arcLength(contour, True),
                solidity=area / hull if hull else 1, depths=depths,
                largestDistance=float(cv2.distanceTransform(mask, cv2.DIST_L2, cv2.DIST_MASK_PRECISE).max()))


grey = np.clip(ndimage.gaussian_filter(random.normal(128, 200, (37, 45)), 1), 0, 255).astype(np.uint8)
store("native/imaging/fixtures/opencv.json", dict(
    version=cv2.__version__,
    shapes=[contour_case(blob(side, smoothing)) for side in (4, 8, 16, 40) for smoothing in (0.4, 1, 2, 4) for _ in range(4)],
    grey=dict(width=45, height=37, data=grey.ravel(), blurred=cv2.GaussianBlur(grey, (5, 5), 0).ravel(),
              otsu=cv2.threshold(grey, 0, 255, cv2.THRESH_OTSU)[0])))

windows = np.zeros((60, 100, 100), np.uint8)
for window in windows:
    cv2.ellipse(window, (50, 50), [int(n) for n in random.integers(2, 14, 2)], float(random.uniform(0, 180)), 0, 360, 1, -1)
pca = decomposition.PCA(12, svd_solver="full").fit(windows.reshape(60, -1))
points = np.round(np.concatenate([random.normal(centre, 0.6, (50, 3)) for centre in (0, 2.5, 5)]), 3)
means = cluster.KMeans(3, n_init=10, random_state=0).fit(points)

features = np.round(random.normal(size=(5000, 4)), 2)
classes = (features[:, 0] * features[:, 1] + np.sin(2 * features[:, 2]) + random.normal(0, 0.4, 5000) > 0).astype(int)
scaled = lambda model: pipeline.make_pipeline(preprocessing.StandardScaler(), model)
learners = {
    "forest": ensemble.RandomForestClassifier(100, random_state=0),
    "bagged-trees": ensemble.RandomForestClassifier(30, max_features=None, random_state=0),
    "knn": scaled(neighbors.KNeighborsClassifier(10)),
    "network": scaled(neural_network.MLPClassifier((25,), solver="lbfgs", alpha=0, max_iter=1000, random_state=0)),
}
store("native/learning/fixtures/scikit-learn.json", dict(
    pca=dict(windows=[runs_of(window) for window in windows], explained=pca.explained_variance_ratio_,
             scores=np.round(pca.transform(windows.reshape(60, -1))[:, :4], 4)),
    clusters=dict(points=points, kMeans=means.labels_, inertia=means.inertia_, dbscan=cluster.DBSCAN(0.6, min_samples=5).fit_predict(points)),
    learning=dict(features=features, classes=classes, trainingRows=2500,
                  accuracy={name: model.fit(features[:2500], classes[:2500]).score(features[2500:], classes[2500:]) for name, model in learners.items()})))

samples = [np.round(random.gumbel(40, 12, count), 2) for count in (2, 3, 8, 25, 400)]
first = random.integers(0, 4, 200)
second = np.where(random.uniform(size=200) < 0.7, first, random.integers(0, 3, 200))
weights = random.integers(1, 30, 200)
store("native/statistics/fixtures/scipy.json", dict(
    samples=[dict(values=values, gumbel=stats.gumbel_r.fit(values), interval=stats.t.interval(0.95, len(values) - 1, values.mean(), stats.sem(values)))
             for values in samples],
    wilson=[dict(hits=hits, trials=trials, interval=list(stats.binomtest(hits, trials).proportion_ci(method="wilson")))
            for hits, trials in ((0, 10), (7, 10), (95, 100), (40, 40))],
    ratings=dict(first=first, second=second, weights=weights, kappa=metrics.cohen_kappa_score(first, second),
                 weightedKappa=metrics.cohen_kappa_score(first, second, sample_weight=weights))))
