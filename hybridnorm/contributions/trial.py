"""Trying rows as a part of rules/: on their own examples, and on the test cases."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from hybridnorm.cascade import THRESHOLD
from hybridnorm.engine import Engine, load_engine
from hybridnorm.errors import UserError
from hybridnorm.io.text import read_text
from hybridnorm.model import Model
from hybridnorm.normalizer import STYLES
from hybridnorm.phrasebook.entries import Entry
from hybridnorm.text.tokens import fold, phrase_key
from hybridnorm.translator import Translator

_COLUMNS = ("lang", "style", "kind", "input", "expected")

# The place of a row, what happened, and whether that is a fault.
Outcome = tuple[str, str, bool]
Rows = list[tuple[str, Entry]]


def try_rows(
    rows: Rows, examples: Mapping[str, str], lang: str, cases: Sequence[Path]
) -> Iterator[Outcome]:
    """`examples` holds the example of the row at each place."""
    shipped = load_engine(lang)
    new = [row for row in rows if not _is_shipped(row[1], shipped.model)]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        trial = shipped
        if new:
            trial = Engine(shipped.model.with_entries([entry for _, entry in new], Path(scratch)))
        for place, entry in rows:
            if fault := _example_fault(entry, examples[place], trial):
                yield place, fault, True
        yield from _changed_cases(rows, new, shipped, trial, cases)


def _is_shipped(entry: Entry, model: Model) -> bool:
    if entry.use == "prose":
        return model.rules.prose.get(entry.sms) == entry.standard
    rule = model.rules.get(entry.sms)
    if rule is None or entry.use not in (rule.use, "context"):
        return False
    return entry.use == "keep" or entry.standard in rule.readings


def _example_fault(entry: Entry, example: str, engine: Engine) -> str:
    if not example:
        return f"{entry.sms!r} is usual, so it needs an example" if entry.use == "usual" else ""
    style = "prose" if entry.use == "prose" else "minimal"
    (output,) = Translator(engine, style, THRESHOLD).normalize([example])
    if phrase_key(entry.sms) not in phrase_key(example):
        return f"the example of {entry.sms!r} does not hold it"
    typed, written = (_spaced(text, engine.model) for text in (example, output))
    if entry.use == "keep":
        kept = _spaced(entry.sms, engine.model)
        acts = written.count(kept) == typed.count(kept)
    else:
        reading = _spaced(entry.standard, engine.model)
        form = _spaced(entry.sms, engine.model)
        # Without spaces a reading can be a part of its form, and is then found in both texts.
        is_replaced = reading in written and written.count(form) < typed.count(form)
        acts = is_replaced or written.count(reading) > typed.count(reading)
    return "" if acts else f"{entry.sms!r} does not act on its example, which gives {output!r}"


def _spaced(text: str, model: Model) -> str:
    """A form of a text in which a search finds whole tokens only."""
    if not model.language.spaced:
        return fold(text)
    return "".join(f" {key} " for key in model.tokenizer(text).keys)


def _changed_cases(
    rows: Rows, new: Rows, shipped: Engine, trial: Engine, files: Sequence[Path]
) -> Iterator[Outcome]:
    model = shipped.model
    forms = {place: _spaced(entry.sms, model) for place, entry in rows}
    for case, style, text, expected, is_known in _cases(files, model.language.code):
        before, after = (
            Translator(engine, style, THRESHOLD).normalize([text])[0] for engine in (shipped, trial)
        )
        breaks = after != expected and not is_known
        if after == before and not breaks:
            continue
        typed, written, wanted = (_spaced(each, model) for each in (text, after, expected))
        for place, entry in new if after != before else rows:
            # The rows of rules/ are always in force: blame those that wrote what was not expected.
            reading = _spaced(entry.standard or entry.sms, model) if forms[place] in typed else ""
            if reading and (after != before or written.count(reading) > wanted.count(reading)):
                if after == expected:
                    outcome = f"mends {case}: {text!r} gives {after!r}"
                else:
                    outcome = f"changes {case}: {text!r} gives {after!r}, not {expected!r}"
                yield place, f"{entry.sms!r} {outcome}", breaks


def _cases(files: Sequence[Path], lang: str) -> Iterator[tuple[str, str, str, str, bool]]:
    for path in files:
        for number, line in enumerate(read_text(path).split("\n"), 1):
            cells = line.split("\t")
            if cells[0] != lang:
                continue
            place = f"{path}, line {number}"
            if len(cells) < len(_COLUMNS) or cells[1] not in STYLES:
                raise UserError(f"{place}: a test case has the columns {', '.join(_COLUMNS)}")
            yield place, cells[1], cells[3], cells[4], "fail" in path.stem
