"""Writing a file so that it appears whole or not at all, and never in the place of an input."""

import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import combinations, product
from pathlib import Path
from typing import BinaryIO

from hybridnorm.errors import UserError

_DATABASE = b"SQLite format 3\0"


def check_outputs(outputs: Sequence[Path], inputs: Sequence[Path]) -> None:
    """Refuse an output that would replace an input, a file in an input folder or another output."""
    for output, source in product(outputs, inputs):
        folders = output.resolve().parents if output.exists() else ()
        if any(_same(path, source) for path in (output, *folders)):
            raise UserError(f"{output} would replace the input {source}: give it another name")
    for one, other in combinations(outputs, 2):
        if _same(one, other):
            raise UserError(f"two outputs would be written to {one}: give each its own name")


def _same(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)  # also under another letter case, where the disk ignores that
    return one.resolve() == other.resolve()


@contextmanager
def whole_file(target: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `target` if the block ends well. The block may close it."""
    if target.is_file():
        with target.open("rb") as old:
            if old.read(len(_DATABASE)) == _DATABASE:
                raise UserError(f"{target} is a phrasebook or another database: name a new file")
    elif target.exists():
        raise UserError(f"the output must be a file, and {target} is not one")
    final = target.resolve()  # write through a link, not over it
    if not final.parent.is_dir():
        raise UserError(f"there is no folder {target.parent}")
    draft = final.with_name(f".hybridnorm-{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb") as stream:
            if final.exists():
                shutil.copymode(final, draft)  # a private file stays private
            yield stream
        with draft.open("ab") as file:
            os.fsync(file.fileno())
        draft.replace(final)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            error.filename = str(target)  # the user has never heard of the draft
        raise
    finally:
        draft.unlink(missing_ok=True)
