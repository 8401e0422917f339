"""Finding the columns of messages, by their names and by what they hold."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from hybridnorm.errors import UserError
from hybridnorm.io.headers import header_key, is_named

_CLEAR_NAMES = {"text", "message", "msg", "sms", "body", "tweet", "utterance"}
_CLEAR_NAMES |= {"message text", "message body", "full text", "texte", "pesan", "ข้อความ"}
# These often stand beside a column with a clear name, and then hold something else.
_VAGUE_NAMES = {"description", "content", "review"}
USUAL_NAMES = {*_CLEAR_NAMES, *_VAGUE_NAMES, "comment"}

_FLAG = re.compile(r"y(es)?|no?|true|false|none|null|nan?|x|oui|non|ya|tidak|ใช่|ไม่(ใช่)?", re.I)
_WORD = re.compile(r"[^\W\d_]+")
_CODE = re.compile(r"[\d@/_]")  # in a number, a link, an address or an id


class UnclearColumn(UserError):
    """The user must say which column holds the messages. `candidates` has the likeliest first."""

    def __init__(self, message: str, candidates: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.candidates = list(candidates)


class ColumnSample(NamedTuple):
    """What the first values of a column are like."""

    name: str
    # The average number of words in a row. Numbers, codes, and yes or no, have none.
    words: float
    # Whether a few short values repeat, as in a column of statuses.
    labels: bool


def sample(name: str, values: Sequence[str] = ()) -> ColumnSample:
    texts = [value.strip() for value in values if value.strip()]
    words = list(map(count_words, texts))
    repeats = 0 < len(set(texts)) <= min(len(texts) / 2, 10)
    return ColumnSample(name, sum(words) / max(len(values), 1), repeats and max(words) <= 2)


def count_words(text: str) -> int:
    if _FLAG.fullmatch(text):
        return 0
    return sum(len(_WORD.findall(part)) for part in text[:500].split() if not _CODE.search(part))


def new_name(name: str) -> str:
    return f"{name.strip()}_normalized"


def check_room(header: Sequence[str], name: str) -> None:
    if header_key(new_name(name)) in map(header_key, header):
        raise UserError(f"there is already a column {new_name(name)!r}: rename or remove it")


def is_usual(name: str) -> bool:
    return _has_name(name, USUAL_NAMES)


def named(names: Sequence[str], wanted: Sequence[str]) -> list[int]:
    """Where the wanted columns, or else those with a usual name, are among the names."""
    if not wanted:
        return [i for i, name in enumerate(names) if is_usual(name)]
    return [i for column in wanted for i in matching(names, column)]


def matching(names: Sequence[str], column: str) -> list[int]:
    """Where `column` is among the names. The closest matches win."""
    keys, key = list(map(header_key, names)), header_key(column)
    return (
        [i for i, name in enumerate(names) if name.strip() == column]
        or [i for i, other in enumerate(keys) if other and other == key]
        or [i for i, other in enumerate(keys) if other in (key + "s", key.removesuffix("s"))]
        or [i for i, other in enumerate(keys) if other.endswith("." + key)]
    )


def select(samples: Sequence[ColumnSample], wanted: Sequence[str]) -> list[int]:
    """The columns that the user named or, without a name, the one that holds the messages."""
    if not wanted:
        return [_guess(samples)]
    chosen = []
    for column in wanted:
        found = matching([s.name for s in samples], column)
        if not found:
            raise missing(samples, column)
        if len(found) > 1:
            raise _several([samples[i] for i in found])
        chosen += found
    return list(dict.fromkeys(chosen))


def _guess(samples: Sequence[ColumnSample]) -> int:
    usual = [s for s in samples if is_named(s.name, USUAL_NAMES)]
    usual = usual or [s for s in samples if is_usual(s.name)]
    if not usual:
        raise missing(samples)
    usual = [s for s in usual if s.words] or usual
    usual = [s for s in usual if not s.labels] or usual
    clear = max((s.words for s in usual if _has_name(s.name, _CLEAR_NAMES)), default=0)
    usual = [s for s in usual if not _has_name(s.name, _VAGUE_NAMES) or s.words >= 2 * clear]
    if len(usual) > 1:
        raise _several(usual)
    (best,) = usual
    if rivals := [s for s in samples if _outweighs(s, best)]:
        candidates = _candidates([*rivals, best])
        problem = f"the column {best.name.strip()!r} holds little or no text"
        question = f"say which holds the messages ({_listed(candidates)})"
        raise UnclearColumn(f"{problem}: {question}", candidates)
    return samples.index(best)


def _has_name(path: str, names: set[str]) -> bool:
    return is_named(path.rpartition(".")[2], names)


def _outweighs(other: ColumnSample, usual: ColumnSample) -> bool:
    """Whether a column looks so much more like messages that the other's name is in doubt."""
    if usual.words < 0.5:
        return other.words > 10 * usual.words
    return usual.labels and other.words >= 3 and not other.labels


def missing(samples: Sequence[ColumnSample], column: str | None = None) -> UserError:
    names = [s.name.strip() for s in samples if s.name.strip()]
    if not names:
        return UserError("the file has no rows")
    problem = f"there is no column {column!r}" if column else "say which column holds the messages"
    return UnclearColumn(f"{problem}; the header has: {_listed(names)}", _candidates(samples))


def _several(samples: Sequence[ColumnSample]) -> UserError:
    names = [s.name.strip() for s in samples]
    problem = f"more than one column could hold the messages ({_listed(names)})"
    if len(set(names)) < len(names):
        return UserError(f"{problem}: rename one")
    return UnclearColumn(f"{problem}: say which", _candidates(samples))


def _candidates(samples: Sequence[ColumnSample]) -> list[str]:
    wordiest = sorted(samples, key=lambda s: s.words, reverse=True)
    return list(dict.fromkeys(s.name.strip() for s in wordiest if s.name.strip()))


def _listed(names: Iterable[str]) -> str:
    return ", ".join(repr(name[:60]) for name in islice(dict.fromkeys(names), 100))
