"""Any JSON, in which the messages are found by a dotted path such as `message.text`."""

from collections.abc import Iterator
from functools import lru_cache, partial
from typing import TextIO

from hybridnorm.files import columns
from hybridnorm.files.counts import ColumnCounts
from hybridnorm.files.json import telegram
from hybridnorm.files.json.strings import dotted, dumped, read_strings, respelt
from hybridnorm.files.json.survey import survey
from hybridnorm.files.reading import Job, Piece
from hybridnorm.io.headers import header_key

_COPIED_AT_ONCE = 65_536


def read(job: Job, stream: TextIO) -> Iterator[Piece]:
    strings = (token for token in read_strings(stream) if token.text is not None)
    samples = survey(((dotted(s.path), s.text or "") for s in strings), job.wanted)
    paths = [sample.name for sample in samples]
    if telegram.is_export(paths, job.wanted):
        job.counts.format = "a Telegram export"
        return telegram.read(job, stream)
    is_bare_list = paths == [""] and not job.wanted
    chosen = [0] if is_bare_list else columns.select(samples, job.wanted)
    return rewrite(stream, [job.add_column(paths[i], paths) for i in chosen])


def rewrite(stream: TextIO, chosen: list[ColumnCounts]) -> Iterator[Piece]:
    """A message gains a key beside its own. In a list it has none, and is replaced."""
    by_key = {header_key(column.name): column for column in chosen}
    column_at = lru_cache(maxsize=1000)(lambda name: by_key.get(header_key(name)))
    before = ""
    for token in read_strings(stream):
        column = None if token.text is None else column_at(dotted(token.path))
        if token.text is None or column is None:
            before += token.typed
            if len(before) < _COPIED_AT_ONCE:
                continue
            yield Piece(before)
        elif token.path and isinstance(key := token.path[-1], str):
            before += f"{token.typed}, {dumped(columns.new_name(key))}: "
            yield Piece(before, token.text, token.line, column, dumped)
        else:
            yield Piece(before, token.text, token.line, column, partial(respelt, token))
        before = ""
    yield Piece(before)
