"""The strings of a JSON file, streamed, each with its path and the text that was typed."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TextIO

import ijson

from hybridnorm.errors import UserError
from hybridnorm.io.streams import read_tokens

DEEPEST = 200
# A string, or what lies between two.
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[^"]{1,65536}', re.DOTALL)
_NOT_A_NUMBER = re.compile("NaN|Infinity")  # which Python writes, though JSON has neither
_ESCAPED_BYTES = re.compile(r"\\u00[c-f].\\u00[89ab]", re.IGNORECASE)

# The keys and list positions that lead to a value.
Path = tuple[str | int, ...]


class Token(NamedTuple):
    typed: str
    line: int
    path: Path
    # Unless it is a string value, the token is a key, punctuation, a number or a constant.
    text: str | None = None


def read_strings(stream: TextIO) -> Iterator[Token]:
    """The whole file, as tokens. ijson follows its structure, but does not tell what was typed."""
    events = ijson.sendable_list()
    parser = ijson.basic_parse_coro(events, multiple_values=True)
    path: list[Any] = []
    line = 1
    try:
        for line, typed in read_tokens(stream, _TOKEN, "a string"):
            text = json.loads(typed) if typed.startswith('"') else None
            # The parser never sees a string's content: it would reject half an emoji.
            parser.send(_NOT_A_NUMBER.sub("0", typed).encode() if text is None else b'""')
            is_value = bool(events) and events[-1][0] == "string"
            for event, _ in events:
                _follow(path, event, text)
            events.clear()
            yield Token(typed, line, tuple(path), text if is_value else None)
        parser.close()
    except (ijson.JSONError, json.JSONDecodeError) as error:
        raise UserError(f"the JSON is broken or cut short near line {line}") from error
    finally:
        with suppress(ijson.JSONError):  # a reader may stop half-way
            parser.close()


def _follow(path: list[Any], event: str, text: str | None) -> None:
    if event == "map_key":
        path[-1] = text
    elif event in ("end_map", "end_array"):
        path.pop()
    else:
        if path and isinstance(path[-1], int):
            path[-1] += 1
        if event in ("start_map", "start_array"):
            path.append("" if event == "start_map" else -1)
        if len(path) > DEEPEST:
            raise UserError(f"the JSON is nested more than {DEEPEST} levels deep")


def mended(text: str, typed: str) -> str:
    """Facebook and Instagram escape each byte of UTF-8 as if it were a character."""
    if not _ESCAPED_BYTES.search(typed):
        return text
    import ftfy  # slow to import

    return ftfy.fix_encoding(text)


def dumped(value: Any) -> str:
    # Half an emoji, as a cut-off tweet ends in, has no UTF-8 and stays an escape.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()


def respelt(token: Token, text: str) -> str:
    """What takes the place of a string that now has this text."""
    if text == token.text:
        return token.typed
    return json.dumps(text) if "\\u" in token.typed and token.typed.isascii() else dumped(text)
