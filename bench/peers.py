"""The Python side of `npm run bench`. Each job prints its seconds, without imports, and a figure to compare."""
import glob
import json
import multiprocessing
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import polars as pl
import tifffile
from imblearn.over_sampling import SMOTE
from imblearn.pipeline import make_pipeline as make_resampling_pipeline
from lightgbm import LGBMClassifier
from scipy import ndimage
from skimage import filters, measure
from sklearn import decomposition, ensemble, neighbors, neural_network, pipeline, preprocessing


def porosity(path):
    grey = cv2.GaussianBlur(cv2.imread(path, cv2.IMREAD_GRAYSCALE), (5, 5), 0)
    _, dark = cv2.threshold(grey, 0, 255, cv2.THRESH_BINARY_INV + cv2.THRESH_OTSU)
    contours, _ = cv2.findContours(dark, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    features = [(cv2.contourArea(c), cv2.arcLength(c, True), cv2.contourArea(cv2.convexHull(c))) for c in contours]
    return 100 * cv2.countNonZero(dark) / dark.size if features else 0


def micrographs(folder):
    return np.mean([porosity(path) for path in glob.glob(f"{folder}/*")])


def micrographs_in_processes(folder):
    with multiprocessing.get_context("fork").Pool(initializer=cv2.setNumThreads, initargs=(1,)) as pool:
        return np.mean(pool.map(porosity, glob.glob(f"{folder}/*"), 1))


def accuracy(model, folder):
    # A tied vote goes to the first class, on both sides. By name that is "porous", so it must be False here.
    train, test = (pl.read_csv(f"{folder}/{name}.csv") for name in ("train", "test"))
    model.fit(train.drop("class").to_numpy().astype(np.float32), train["class"].to_numpy() == "sound")
    return 100 * np.mean(model.predict(test.drop("class").to_numpy().astype(np.float32)) == (test["class"].to_numpy() == "sound"))


def standardised(model):
    return pipeline.make_pipeline(preprocessing.StandardScaler(), model)


def bagged_trees(folder):
    return accuracy(ensemble.RandomForestClassifier(30, max_features=None, n_jobs=-1, random_state=0), folder)


def lightgbm_forest(folder):
    return accuracy(LGBMClassifier(boosting_type="rf", n_estimators=30, num_leaves=4096, subsample=0.632, subsample_freq=1, verbose=-1), folder)


def knn(folder):
    return accuracy(standardised(neighbors.KNeighborsClassifier(10, n_jobs=-1)), folder)


def smote(folder):
    sampler = SMOTE(k_neighbors=neighbors.NearestNeighbors(n_neighbors=6, n_jobs=-1), random_state=0)
    return accuracy(make_resampling_pipeline(preprocessing.StandardScaler(), sampler, neighbors.KNeighborsClassifier(10, n_jobs=-1)), folder)


def network(folder):
    return accuracy(standardised(neural_network.MLPClassifier((25,), solver="lbfgs", alpha=0, max_iter=200, tol=0, random_state=0)), folder)


def crops(folder):
    def read_one(path):
        return cv2.resize(cv2.imread(path, 0), (100, 100), interpolation=cv2.INTER_AREA).ravel()

    def read(paths):
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            return np.array(list(threads.map(read_one, paths)), np.float32) / 255

    cv2.setNumThreads(1)
    train, test = (sorted(glob.glob(f"{folder}/{name}/*/*")) for name in ("train", "test"))
    classes = lambda paths: np.array([os.path.basename(os.path.dirname(path)) for path in paths])
    model = pipeline.make_pipeline(decomposition.PCA(250, random_state=0), ensemble.RandomForestClassifier(15, n_jobs=-1, random_state=0)).fit(read(train), classes(train))
    return 100 * np.mean(np.concatenate([model.predict(read(test[at:at + 5000])) for at in range(0, len(test), 5000)]) == classes(test))


def stack(folder):
    volume = tifffile.imread(sorted(glob.glob(f"{folder}/*.tif"), key=lambda path: int(path.split("_")[-1][:-4])))
    sample = volume[::50]
    labels, _ = ndimage.label(volume < filters.threshold_otsu(sample[sample > 0]), np.ones((3, 3, 3)))
    del volume
    pores = [region for region in measure.regionprops(labels) if region.bbox[1] > 0 and region.area >= 8]
    for pore in pores:
        pore.centroid, measure.mesh_surface_area(*measure.marching_cubes(np.pad(pore.image, 1), 0.5)[:2])
    return sum(pore.area for pore in pores)


def voxelise(folder):
    signals = ["LaserVIEW (mean)", "MeltVIEW plasma (mean)", "MeltVIEW melt pool (mean)"]
    layers = [pl.scan_csv(path, separator="\t").select("Demand X", "Demand Y", *signals, z=int(path.split("layer ")[-1].split(",")[0]) * 0.06)
              for path in glob.glob(f"{folder}/*.txt")]
    points = pl.concat(layers).collect()
    cells = [((pl.col(axis) - pl.col(axis).min()) / 1.0 + 1e-6).floor().cast(pl.Int32) for axis in ("Demand X", "Demand Y", "z")]
    voxels = points.group_by(cells).agg(pl.len(), *[pl.col(name).mean() for name in signals])
    voxels.write_csv(f"{folder}/../peer-voxels.csv")
    return len(voxels)


if __name__ == "__main__":
    start = time.perf_counter()
    figure = float(globals()[sys.argv[1]](sys.argv[2]))
    print(json.dumps(dict(seconds=time.perf_counter() - start, figure=figure)))
