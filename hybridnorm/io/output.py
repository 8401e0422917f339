"""Writing a file so that it appears whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hybridnorm.errors import UserError


@contextmanager
def whole_file(target: Path) -> Iterator[BinaryIO]:
    """A stream whose bytes replace `target` if the block ends well. The block may close it."""
    if target.exists() and not target.is_file():
        raise UserError(f"the output must be a file, and {target} is not one")
    final = target.resolve()  # write through a link, not over it
    if not final.parent.is_dir():
        raise UserError(f"there is no folder {target.parent}")
    draft = final.with_name(f".hybridnorm-{secrets.token_hex(8)}.part")
    try:
        with draft.open("xb", buffering=0) as file:
            if final.exists():
                shutil.copymode(final, draft)  # a private file stays private
            with open(file.fileno(), "wb", closefd=False) as stream:
                yield stream
            os.fsync(file.fileno())
        draft.replace(final)
    except OSError as error:
        if error.errno and error.filename in (None, str(draft)):
            error.filename = str(target)  # the user has never heard of the draft
        raise
    finally:
        draft.unlink(missing_ok=True)
