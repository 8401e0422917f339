"""Reading the text files that people hand us."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TextIO

from hybridnorm.errors import UserError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be")
_BLOCK = 65_536


def _encoding(path: Path, code_page: str) -> str | None:
    import chardet

    with path.open("rb") as stream:
        first = stream.read(_BLOCK)
        stream.seek(0)
        # ASCII tells nothing, and the first accent may come a million lines down.
        blocks = iter(partial(stream.read, _BLOCK), b"")
        sample = next((block for block in blocks if not block.isascii()), first)
        sample += stream.read(_BLOCK)
    return chardet.detect(
        sample, include_encodings=(*_UNICODE, code_page), no_match_encoding=code_page
    )["encoding"]


@contextmanager
def open_text(path: Path, lang: str | None = None, newline: str | None = None) -> Iterator[TextIO]:
    """Open a file saved as UTF-8, UTF-16 or in the Windows code page of `lang`."""
    code_page = "cp874" if lang == "th" else "cp1252"
    refusal = f"{path.name} is not text in UTF-8, UTF-16 or Windows-{code_page[2:]}"
    encoding = _encoding(path, code_page)
    if encoding is None:
        raise UserError(refusal)
    with path.open(encoding=encoding, newline=newline) as stream:
        try:
            yield stream
        except UnicodeDecodeError as error:
            near = error.object[max(0, error.start - 20) : error.end + 20]
            raise UserError(f"{refusal}: see the bytes {near!r}") from error


def read_text(path: Path, lang: str | None = None) -> str:
    """A whole file, with plain line ends."""
    with open_text(path, lang) as stream:
        return stream.read()
