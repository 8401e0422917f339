"""The XML of the Android app SMS Backup & Restore. Only the text of an SMS or MMS changes."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TextIO
from xml.parsers.expat import ExpatError
from xml.sax.saxutils import unescape

from hybridnorm.errors import UserError
from hybridnorm.files.reading import Job, Passage
from hybridnorm.files.xml import ATTRIBUTE, read_xml

# The tag of an MMS holds its whole picture or video.
LONGEST_TAG = 200_000_000

_TOKEN = re.compile(r"(?:<!--.*?-->|<!\[CDATA\[.*?]]>|<(?!!--|!\[)|[^<])[^<]*", re.DOTALL)
_TAG = re.compile(r"<([\w:.-]+)")
# The first kind is an emoji, as the two halves of its UTF-16.
_REFERENCE = re.compile(r"&#5[56]\d{3};&#5[67]\d{3};|&#\d{1,7};|&#x[\da-fA-F]{1,6};|&[a-z]+;")
_ESCAPES = {"&": "&amp;", "<": "&lt;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_QUOTES = {'"': "&quot;", "'": "&apos;"}


def read(job: Job, stream: TextIO) -> Iterator[Passage]:
    column, sender = job.add_column(), ""
    for line, tag, token in _tags(job, stream):
        attributes = {found[1]: found for found in ATTRIBUTE.finditer(token)}
        values = {name: found[2][1:-1] for name, found in attributes.items()}
        sender = values.get("contact_name", sender)
        key = "body" if tag == "sms" else "text" if values.get("ct") == "text/plain" else ""
        # The app writes "null" for a value that is absent.
        if tag not in ("sms", "part") or values.get(key, "null") == "null":
            yield Passage(token)
            continue
        start, end = attributes[key].span(2)
        before, typed, after = token[: start + 1], values[key], token[end - 1 :]
        spell = partial(_encoded, typed=typed, quote=after[0])
        yield Passage(before, _decoded(typed), line, column, spell, after, sender=_decoded(sender))


def _tags(job: Job, stream: TextIO) -> Iterator[tuple[int, str, str]]:
    """Each tag's line, its name if it opens an element, and its XML up to the next tag."""
    name, root = job.source.name, ""
    try:
        for line, token in read_xml(stream, _TOKEN, "a tag", LONGEST_TAG):
            tag = found[1] if (found := _TAG.match(token)) else ""
            root = root or tag
            if root not in ("", "smses"):
                raise UserError(f"{name} is not from SMS Backup & Restore: it holds <{root}>")
            yield line, tag, token
    except ExpatError as error:
        raise UserError(f"{name} is not a whole, well-formed backup ({error})") from error


def _character(reference: str) -> str:
    if not reference.startswith("&#"):
        return unescape(reference, {"&quot;": '"', "&apos;": "'"})
    numbers = re.findall(r"#(x?)(\w+);", reference)
    halves = "".join(chr(int(digits, 16 if x else 10)) for x, digits in numbers)
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


def _decoded(typed: str) -> str:
    return _REFERENCE.sub(lambda found: _character(found[0]), typed)


def _encoded(text: str, typed: str, quote: str) -> str:
    """The new text, with each character spelt as the old text spelt it."""
    if text == _decoded(typed):
        return typed
    # A reference for what is new is right whatever encoding the file declares.
    spellings = {c: f"&#{ord(c)};" for c in text if not c.isascii() and typed.isascii()}
    spellings |= {c: reference for c, reference in _ESCAPES.items() if c == "&" or c not in typed}
    spellings[quote] = _QUOTES[quote]
    spellings |= {_character(reference): reference for reference in _REFERENCE.findall(typed)}
    return "".join(spellings.get(character, character) for character in text)
