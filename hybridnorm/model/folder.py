"""The format of a model folder: a manifest, and xz files of JSON and numpy arrays. No pickle."""

import io
import json
import lzma
import re
import zlib
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hybridnorm.errors import UserError

FORMAT = 3
MANIFEST = "model.json"
_FILE_NAME = re.compile(r"\w+\.(json|npz)\.xz")

Arrays = dict[str, np.ndarray]


class Manifest(NamedTuple):
    format: int
    lang: str
    # With rules, a model keeps to the minimal style; without, it follows its labelled files.
    has_rules: bool
    # The size and checksum of each file.
    files: dict[str, dict[str, int]]


def write_json(folder: Path, name: str, value: Any) -> None:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    (folder / f"{name}.json.xz").write_bytes(lzma.compress(text.encode()))


def write_arrays(folder: Path, name: str, arrays: Arrays) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)  # type: ignore[arg-type]
    (folder / f"{name}.npz.xz").write_bytes(lzma.compress(buffer.getvalue()))


def read_json(folder: Path, name: str) -> Any:
    return json.loads(_unpacked(folder / f"{name}.json.xz"))


def read_arrays(folder: Path, name: str) -> Arrays:
    return dict(np.load(io.BytesIO(_unpacked(folder / f"{name}.npz.xz")), allow_pickle=False))


def _unpacked(path: Path) -> bytes:
    try:
        return lzma.decompress(path.read_bytes())
    except (FileNotFoundError, lzma.LZMAError) as error:
        raise UserError(f"{path} is damaged or missing; copy, train or install it again") from error


def checksums(folder: Path) -> dict[str, dict[str, int]]:
    return {
        path.name: {"size": path.stat().st_size, "crc": zlib.crc32(path.read_bytes())}
        for path in sorted(folder.glob("*.xz"))
    }


def write_manifest(folder: Path, lang: str, has_rules: bool) -> None:
    """Written last: a folder without it is not a model."""
    manifest = {"format": FORMAT, "lang": lang, "rules": has_rules, "files": checksums(folder)}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a model of ours that this release can read."""
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
        manifest = Manifest(stored["format"], stored["lang"], stored["rules"], stored["files"])
        is_newer = manifest.format > FORMAT
        is_ours = "ranker.npz.xz" in manifest.files and all(
            _FILE_NAME.fullmatch(name) and facts["size"] for name, facts in manifest.files.items()
        )
    except (OSError, ValueError, LookupError, TypeError, AttributeError):
        is_newer = is_ours = False
    if is_newer:
        raise UserError(f"{folder} was written by a newer hybridnorm; upgrade to use it")
    if not is_ours:
        raise UserError(
            f"{folder} is not a model: expected a folder written by `hybridnorm train`, "
            f"with a readable {MANIFEST}"
        )
    return manifest


def check_files(folder: Path, manifest: Manifest) -> None:
    for name, facts in manifest.files.items():
        path = folder / name
        if not path.is_file() or path.stat().st_size != facts["size"]:
            raise UserError(f"{path} is missing or cut short; copy or train it again")
