"""JSON Lines: an object on each line, which gains a key at its end."""

import json
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, TextIO

from hybridnorm.errors import UserError
from hybridnorm.files import columns
from hybridnorm.files.json import document
from hybridnorm.files.json.strings import DEEPEST, Path, dotted, dumped
from hybridnorm.files.json.survey import survey
from hybridnorm.files.reading import Job, Piece
from hybridnorm.io.headers import header_key
from hybridnorm.io.streams import read_lines


def read(job: Job, stream: TextIO) -> Iterator[Piece]:
    nested = set()

    def values() -> Iterator[tuple[str, str]]:
        for _, _, record in _records(stream):
            for path, value in _leaves(record, ()):
                name = dotted(path)
                if len(path) > 1 and isinstance(value, str):
                    nested.add(name)
                yield name, value if isinstance(value, str) else ""

    samples = survey(values(), job.wanted)
    paths = [sample.name for sample in samples]
    chosen = [job.add_column(paths[i], paths) for i in columns.select(samples, job.wanted)]
    if any(column.name in nested for column in chosen):
        yield from document.rewrite(stream, chosen)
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
            yield Piece(line)
            continue
        head, brace, tail = line.rpartition("}")
        for column, label in zip(chosen, labels, strict=True):
            value = record.get(key_among(tuple(record), column.name))
            after = brace + tail if column is chosen[-1] else ""
            if isinstance(value, str):
                yield Piece(head + label, value, number, column, dumped, after)
            elif isinstance(value, dict | list):
                raise UserError(
                    f"line {number}: {column.name!r} holds a list or an object, not text"
                )
            else:
                yield Piece(head + label + dumped(value) + after)
            head = ""


def _leaves(value: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    """Each value that is not an object or a list of objects, with its path."""
    if len(path) < DEEPEST and isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, (*path, key))
    elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for position, item in enumerate(value):
            yield from _leaves(item, (*path, position))
    else:
        yield path, value


def _records(stream: TextIO) -> Iterator[tuple[int, str, dict[Any, Any]]]:
    for number, line in read_lines(stream):
        try:
            record = json.loads(line) if line.strip() else {}
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise UserError(f"line {number} is not one whole JSON object: {line.strip()[:60]!r}")
        yield number, line, record
