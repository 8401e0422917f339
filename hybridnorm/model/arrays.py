"""Compiled arrays, which are mapped into memory and so cost nothing to open."""

from pathlib import Path

import numpy as np

from hybridnorm.model.folder import Arrays


def write_mappable(folder: Path, name: str, arrays: Arrays) -> None:
    for key, array in arrays.items():
        np.save(folder / f"{name}.{key}.npy", array)


def read_mapped(folder: Path, name: str) -> Arrays:
    return {
        path.name.split(".")[1]: np.asarray(np.load(path, mmap_mode="r"))
        for path in folder.glob(f"{name}.*.npy")
    }
