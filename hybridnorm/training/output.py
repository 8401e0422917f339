"""Putting a trained model in the user's folder, and touching nothing else there."""

from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.model.folder import MANIFEST, read_manifest


def old_files(out: Path) -> list[str]:
    """The files of our model in `out`. Raises unless it holds one, or is empty or missing."""
    if not out.exists() or not any(out.iterdir()):
        return []
    try:
        return list(read_manifest(out).files)
    except UserError as error:
        raise UserError(
            f"{out} holds other files; give a new folder, or a model to replace"
        ) from error


def install(built: Path, out: Path) -> None:
    """Move the model's files from `built`, where none is open, to `out` on the same disk."""
    old, new = old_files(out), list(read_manifest(built).files)
    for name in set(new) - set(old):
        if (out / name).exists():
            raise UserError(f"{out / name} is no part of the model there, and would be replaced")
    out.mkdir(exist_ok=True)
    for name in (*new, MANIFEST):
        (built / name).replace(out / name)
    for name in set(old) - set(new):
        (out / name).unlink(missing_ok=True)
