"""Files with a message on each line: plain text and JSON Lines."""

import json
from collections.abc import Iterator
from typing import Any, TextIO

from hybridnorm.errors import UserError
from hybridnorm.files import columns
from hybridnorm.files.job import Job, read_lines, share_read


def rewrite_plain(job: Job, stream: TextIO) -> Iterator[str]:
    rows = ((number, line.rstrip("\r\n"), line) for number, line in read_lines(stream))
    for text, line in job.run(rows, share_read(stream)):
        yield (text or "") + line[len(line.rstrip("\r\n")) :]


def rewrite_json(job: Job, stream: TextIO) -> Iterator[str]:
    """Each object gains a key. The rest is not written anew, which would turn 1.10 into 1.1."""
    column = _key(stream, job.column)
    name = _dumped(columns.new_name(column))

    def rows() -> Iterator[tuple[int, str | None, tuple[str, Any, bool]]]:
        for number, line, record in _records(stream):
            keys = list(record)
            value = record[keys[columns.choose(keys, column)]] if _has(record, column) else None
            if isinstance(value, dict | list):
                raise UserError(f"line {number}: {column!r} holds a list or an object, not text")
            yield number, value if isinstance(value, str) else None, (line, value, bool(record))

    for text, (line, value, filled) in job.run(rows(), share_read(stream)):
        head, brace, tail = line.rpartition("}")
        added = f", {name}: {_dumped(value if text is None else text)}" if filled else ""
        yield head + added + brace + tail


def _has(record: dict[str, Any], column: str | None) -> bool:
    return bool(columns.matching(list(record), column))


def _key(stream: TextIO, column: str | None) -> str:
    """The key of the messages, as the first object that has it spells it."""
    widest: list[str] = []
    for _, _, record in _records(stream):
        keys = list(record)
        if _has(record, column):
            return keys[columns.choose(keys, column)]
        widest = max(widest, keys, key=len)
    raise columns.missing(widest, column)


def _records(stream: TextIO) -> Iterator[tuple[int, str, dict[str, Any]]]:
    for number, line in read_lines(stream):
        try:
            record = json.loads(line) if line.strip() else {}
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise UserError(f"line {number} is not one whole JSON object: {line.strip()[:60]!r}")
        yield number, line, record


def _dumped(value: Any) -> str:
    # Half an emoji, as a cut-off tweet ends in, has no UTF-8 and stays an escape.
    return json.dumps(value, ensure_ascii=False).encode(errors="backslashreplace").decode()
