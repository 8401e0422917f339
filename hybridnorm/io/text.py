"""Reading the text files that people hand us."""

import math
import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain, filterfalse, islice
from pathlib import Path
from typing import TextIO

from hybridnorm.errors import UserError
from hybridnorm.languages import language_of

_UTF_16 = re.compile(rb"\A\xff\xfe|\A\xfe\xff|[\0\x0e][^\0][\0\x0e][^\0]")
# What text in each code page never holds: zero bytes, or a letter, mark or emoji in UTF-8.
_FOREIGN = {
    "cp1252": re.compile(rb"\0\0|[\xc2\xc3][\x80-\xbf]|\xe2[\x80-\x9f]{2}|\xf0\x9f|\A\xef\xbb"),
    "cp874": re.compile(rb"\0\0|(\xe0[\xb8\xb9][\x80-\xbf]){4}|\xf0\x9f|\A\xef\xbb\xbf"),
}


def _encoding(path: Path, code_page: str, unicode_only: bool) -> str:
    from charset_normalizer import from_bytes

    with path.open("rb") as stream:
        head = stream.read(1024)
        stream.seek(0)
        # ASCII tells nothing, and the first accent may come a million lines down.
        lines = filterfalse(bytes.isascii, iter(partial(stream.readline, 100_000), b""))
        is_wide = _UTF_16.search(head)
        sample = head if is_wide else b"".join(islice(lines, 50))
        allowed = ["utf_16", "utf_16_le", "utf_16_be"] if is_wide else ["utf_8", code_page]
        # Texting looks like noise to the library, which must not reject a reading for that.
        found = [m.encoding for m in from_bytes(sample, cp_isolation=allowed, threshold=math.inf)]
        if found and "utf_8" not in found:
            foreign = map(_FOREIGN[code_page].search, chain([head, sample], lines))
            if is_wide or not (unicode_only or any(foreign)):
                return found[0]
    return "utf_8_sig" if head.startswith(BOM_UTF8) else "utf_8"


@contextmanager
def open_text(
    path: Path, lang: str | None = None, newline: str | None = None, unicode_only: bool = False
) -> Iterator[TextIO]:
    """Open a file in UTF-8, in UTF-16 or, unless `unicode_only`, in the code page of `lang`."""
    encoding = _encoding(path, language_of(lang or "").code_page, unicode_only)
    with path.open(encoding=encoding, newline=newline) as stream:
        try:
            yield stream
        except UnicodeDecodeError as error:
            near = error.object[max(0, error.start - 20) : error.end + 20]
            with path.open(encoding=encoding, errors="replace") as lines:
                number = next(n for n, line in enumerate(lines, 1) if "\ufffd" in line)
            raise UserError(
                f"{path.name} is not text in one encoding: line {number} has "
                f"the bytes {near!r}; mend that line, or save the file as UTF-8"
            ) from error


def read_text(path: Path, lang: str | None = None) -> str:
    """A whole file, with plain line ends."""
    with open_text(path, lang) as stream:
        return stream.read()
