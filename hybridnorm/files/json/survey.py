"""Finding out which paths a JSON file has, and what they hold."""

from collections.abc import Iterable, Sequence

from hybridnorm.files import columns
from hybridnorm.io.headers import header_key

_ENOUGH = 5000  # values
_MOST_PATHS = 2000
_SAMPLE = 200


def survey(values: Iterable[tuple[str, str]], wanted: Sequence[str]) -> list[columns.ColumnSample]:
    """A sample of each dotted path among (path, text), read until the messages have turned up."""
    found: dict[str, tuple[str, list[str]]] = {}
    for count, (path, text) in enumerate(values, 1):
        key = header_key(path)
        if key in found or len(found) < _MOST_PATHS:
            _, texts = found.setdefault(key, (path, []))
            if len(texts) < _SAMPLE:
                texts.append(text[:500])
        if count % _ENOUGH == 0 and _has_messages([path for path, _ in found.values()], wanted):
            break
    return [columns.sample(path, texts) for path, texts in found.values()]


def _has_messages(paths: list[str], wanted: Sequence[str]) -> bool:
    names: Sequence[str | None] = wanted or [None]
    return all(columns.matching(paths, name) for name in names)
