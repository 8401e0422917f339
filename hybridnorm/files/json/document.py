"""Any JSON, in which the messages are found by a dotted path such as `message.text`."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from operator import attrgetter
from typing import TextIO

from hybridnorm.files import columns
from hybridnorm.files.counts import ColumnCounts
from hybridnorm.files.json import telegram
from hybridnorm.files.json.strings import dumped, mended, read_strings, respelt
from hybridnorm.files.json.survey import Survey
from hybridnorm.files.reading import Job, Passage
from hybridnorm.io.headers import header_key

_COPIED_AT_ONCE = 65_536


def read(job: Job, stream: TextIO) -> Iterator[Passage]:
    values = ((token.path, token.text) for token in read_strings(stream) if token.text is not None)
    survey = Survey(values, job.wanted)
    names = list(survey.texts)
    if telegram.is_export(names, job.wanted):
        job.counts.format = "a Telegram export"
        return telegram.read(job, stream)
    is_bare_list = names == [""] and not job.wanted
    chosen = names if is_bare_list else survey.choose()
    return rewrite(stream, survey, [job.add_column(name, names) for name in chosen])


def rewrite(stream: TextIO, survey: Survey, chosen: list[ColumnCounts]) -> Iterator[Passage]:
    """A message gains a key beside its own. In a list it has none, and is replaced."""
    by_key = {header_key(column.name): column for column in chosen}
    # pandas writes a table column by column: {"text": {"0": "hi", "1": "bye"}}.
    whole_columns = {}
    before = ""
    for token in read_strings(stream):
        if len(before) > _COPIED_AT_ONCE:
            yield Passage(before)
            before = ""
        path = token.path
        name = survey.name(path) if token.text is not None else None
        column = None if name is None else by_key.get(header_key(name))
        if column and len(path) == 2 and path[0] == name and isinstance(path[1], str):
            whole_columns[name], column = column, None
        if column is None:
            before += token.typed
            continue
        text = mended(token.text or "", token.typed)
        if name == survey.name(path[:-1]):
            yield Passage(before, text, token.line, column, partial(respelt, token))
        else:
            before += f"{token.typed}, {dumped(columns.new_name(str(path[-1])))}: "
            yield Passage(before, text, token.line, column, dumped)
        before = ""
    head, brace, tail = before.rpartition("}")
    yield Passage(head)
    for name, column in whole_columns.items():
        yield from _new_column(stream, name, column)
    yield Passage(brace + tail)


def _new_column(stream: TextIO, name: str, column: ColumnCounts) -> Iterator[Passage]:
    cells = (
        t for t in read_strings(stream) if len(t.path) == 2 and t.path[0] == name and t.path[1]
    )
    before = f", {dumped(columns.new_name(name))}: {{"
    for (_, row), tokens in groupby(cells, attrgetter("path")):
        before += f"{dumped(row)}: "
        if string := next((token for token in tokens if token.text is not None), None):
            yield Passage(
                before, mended(string.text or "", string.typed), string.line, column, dumped
            )
        else:
            yield Passage(before + "null")
        before = ", "
    yield Passage("}")
