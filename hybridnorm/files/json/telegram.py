"""The result.json that Telegram Desktop exports, of one chat or of a whole account.

A message's `text` is a string or a list of pieces, and its `text_entities` repeats those pieces.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import TextIO

from hybridnorm.files import columns
from hybridnorm.files.counts import ColumnCounts
from hybridnorm.files.json.strings import Path, Token, read_strings, respelt
from hybridnorm.files.reading import Job, Passage, spans_of

# The other kinds of piece are links, mentions, hashtags, commands, code and the like.
_PROSE = {"plain", "bold", "italic", "underline", "strikethrough", "spoiler", "blockquote"}
_PROSE |= {"text_link"}
_OWN_KEYS = ("from", "from_id", "actor", "text_entities.text")


def is_export(paths: list[str], wanted: Sequence[str]) -> bool:
    """Whether these dotted paths are Telegram's, and the user asks for nothing but the text."""
    keys = {path.partition("messages.")[2] for path in paths}
    is_telegram = {"type", "date"} <= keys and not keys.isdisjoint(_OWN_KEYS)
    texts = ["chats.list.messages.text"]
    return is_telegram and all(columns.matching(texts, name) for name in wanted)


def read(job: Job, stream: TextIO) -> Iterator[Passage]:
    column = job.add_column()
    for place, tokens in groupby(read_strings(stream), key=_message_path):
        if place:
            yield _message(list(tokens), len(place), column)
        else:
            yield from (Passage(token.typed) for token in tokens)


def _message_path(token: Token) -> Path:
    """The path of the message that the token is part of, or ()."""
    if "messages" not in token.path[:-2]:
        return ()
    return token.path[: token.path.index("messages") + 2]


def _message(tokens: list[Token], depth: int, column: ColumnCounts) -> Passage:
    strings = {t.path[depth:]: t for t in tokens if t.text}
    pieces, entities = _pieces(strings, "text"), _pieces(strings, "text_entities")
    texts = [token.text or "" for token, _ in pieces]
    free = [i for i, (_, is_prose) in enumerate(pieces) if is_prose]
    if not free:
        return Passage("".join(token.typed for token in tokens))
    copies = [pieces, entities] if texts == [token.text for token, _ in entities] else [pieces]

    def spell(*new: str) -> str:
        changed = {copy[i][0]: text for copy in copies for i, text in zip(free, new, strict=True)}
        return "".join(respelt(t, changed[t]) if t in changed else t.typed for t in tokens)

    spans = spans_of(texts)
    limits = [spans[i] for i in free] if len(pieces) > 1 else []
    sender = strings[("from",)].text if ("from",) in strings else None
    return Passage("", "".join(texts), pieces[0][0].line, column, spell, "", limits, sender or "")


def _pieces(strings: dict[Path, Token], key: str) -> list[tuple[Token, bool]]:
    """The pieces of text under a key of the message, each with whether it may change."""
    pieces = []
    for path, token in strings.items():
        if path[0] == key and len(path) <= 2:
            pieces.append((token, True))
        elif path[0] == key and path[2:] == ("text",):
            kind = strings.get((*path[:2], "type"))
            pieces.append((token, kind is not None and kind.text in _PROSE))
    return pieces
