"""The format of a model folder: a manifest, and xz files of JSON and numpy arrays. No pickle."""

import io
import json
import lzma
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from hybridnorm.errors import UserError

FORMAT = 1
MANIFEST = "model.json"
# Everything in this subfolder is derived from the rest, and is rebuilt when it is out of date.
COMPILED = "compiled"

Arrays = dict[str, np.ndarray]


def write_json(folder: Path, name: str, value: Any) -> None:
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    (folder / f"{name}.json.xz").write_bytes(lzma.compress(text.encode()))


def write_arrays(folder: Path, name: str, arrays: Arrays) -> None:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    (folder / f"{name}.npz.xz").write_bytes(lzma.compress(buffer.getvalue()))


def read_json(folder: Path, name: str) -> Any:
    return json.loads(_unpacked(folder / f"{name}.json.xz"))


def read_arrays(folder: Path, name: str) -> Arrays:
    return dict(np.load(io.BytesIO(_unpacked(folder / f"{name}.npz.xz")), allow_pickle=False))


def _unpacked(path: Path) -> bytes:
    try:
        return lzma.decompress(path.read_bytes())
    except lzma.LZMAError as error:
        raise UserError(f"{path} is damaged; copy or train the model again") from error


def checksums(folder: Path) -> dict[str, dict[str, int]]:
    return {
        path.name: {"size": path.stat().st_size, "crc": zlib.crc32(path.read_bytes())}
        for path in sorted(folder.glob("*.xz"))
    }


def write_manifest(folder: Path, lang: str, rules: bool) -> None:
    """Written last: a folder without it is not a model."""
    manifest = {"format": FORMAT, "lang": lang, "rules": rules, "files": checksums(folder)}
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=1) + "\n", encoding="utf-8")


def read_manifest(folder: Path) -> dict[str, Any]:
    """The manifest of a whole model that this release can read."""
    try:
        manifest = json.loads((folder / MANIFEST).read_bytes())
        if manifest["format"] > FORMAT:
            raise UserError(f"{folder} was written by a newer hybridnorm; upgrade to use it")
        for name, facts in manifest["files"].items():
            if not (folder / name).is_file() or (folder / name).stat().st_size != facts["size"]:
                raise UserError(f"{folder / name} is missing or cut short; copy or train it again")
        return {key: manifest[key] for key in ("lang", "rules", "files")}
    except UserError:
        raise
    except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(
            f"{folder} is not a model: expected a folder written by `hybridnorm train`, "
            f"with a readable {MANIFEST}"
        ) from error
