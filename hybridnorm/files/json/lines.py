"""JSON Lines: an object on each line, which gains a key at its end."""

import json
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import Any, TextIO

from hybridnorm.errors import UserError
from hybridnorm.files import columns
from hybridnorm.files.json import document
from hybridnorm.files.json.strings import DEEPEST, Path, dumped, mended
from hybridnorm.files.json.survey import Survey
from hybridnorm.files.reading import Job, Passage
from hybridnorm.io.headers import header_key
from hybridnorm.io.streams import read_lines

_TOP_LINES = 2000


def read(job: Job, stream: TextIO) -> Iterator[Passage]:
    # Each record counts as an item of a list, so that its keys are never taken for ids.
    leaves = (leaf for _, _, record in _records(stream) for leaf in _leaves(record, (0,)))
    survey = Survey(leaves, job.wanted)
    chosen = [job.add_column(name, list(survey.texts)) for name in survey.choose()]
    top_keys = {key for _, _, record in islice(_records(stream), _TOP_LINES) for key in record}
    if not top_keys.issuperset(column.name for column in chosen):
        yield from document.rewrite(stream, survey, chosen)
        return

    @lru_cache(maxsize=1000)
    def key_among(keys: tuple[str, ...], name: str) -> str | None:
        if job.writes:
            columns.check_room(keys, name)
        same = [key for key in keys if header_key(key) == header_key(name)]
        return name if name in same else next(iter(same), None)

    labels = [f", {dumped(columns.new_name(column.name))}: " for column in chosen]
    for number, line, record in _records(stream):
        if not record:
            yield Passage(line)
            continue
        head, brace, tail = line.rpartition("}")
        for column, label in zip(chosen, labels, strict=True):
            value = record.get(key_among(tuple(record), column.name))
            after = brace + tail if column is chosen[-1] else ""
            if isinstance(value, str):
                yield Passage(head + label, mended(value, line), number, column, dumped, after)
            elif isinstance(value, dict | list):
                raise UserError(
                    f"line {number}: {column.name!r} holds a list or an object, not text"
                )
            else:
                yield Passage(head + label + dumped(value) + after)
            head = ""


def _leaves(value: Any, path: Path) -> Iterator[tuple[Path, str]]:
    """The path and text of each value that is not an object or a list of objects."""
    if len(path) < DEEPEST and isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, (*path, key))
    elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for position, item in enumerate(value):
            yield from _leaves(item, (*path, position))
    else:
        yield path, value if isinstance(value, str) else ""


def _records(stream: TextIO) -> Iterator[tuple[int, str, dict[Any, Any]]]:
    for number, line in read_lines(stream):
        try:
            record = json.loads(line) if line.strip() else {}
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise UserError(f"line {number} is not one whole JSON object: {line.strip()[:60]!r}")
        yield number, line, record
