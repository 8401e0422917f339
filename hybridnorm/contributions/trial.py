"""Trying rows as a part of rules/: on their examples, the test cases and correct text."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hybridnorm.contributions.show import CORRECT
from hybridnorm.engine import Engine
from hybridnorm.engine.loading import open_cascade
from hybridnorm.errors import UserError
from hybridnorm.io.text import read_text
from hybridnorm.model import Model
from hybridnorm.normalizer import STYLES, Normalizer
from hybridnorm.paths import RULES
from hybridnorm.phrasebook.entries import USES, Entry
from hybridnorm.text.tokens import fold, phrase_key

_COLUMNS = ("lang", "style", "kind", "input", "expected")

# The place of a row, what happened, and whether that is a fault.
Outcome = tuple[str, str, bool]
Rows = list[tuple[str, Entry]]
# Gives the output for a text in a style.
Translate = Callable[[str, str], str]


class Case(NamedTuple):
    place: str
    style: str
    text: str
    expected: str
    # The uses of the shipped rows that may get it wrong without a fault.
    excused: tuple[str, ...] = ()


def try_rows(
    rows: Rows, examples: Mapping[str, str], model: Model, files: Sequence[Path]
) -> Iterator[Outcome]:
    """`examples` holds the example of the row at each place, and `files` the test cases."""
    new = [row for row in rows if not _is_shipped(row[1], model)]
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        shipped = trial = _translate_with(model)
        if new:
            trial = _translate_with(model.with_entries([entry for _, entry in new], Path(scratch)))
        for place, entry in rows:
            if fault := _example_fault(entry, examples[place], trial, model):
                yield place, fault, True
        for case in _cases(files, model.language.code):
            before, after = shipped(case.text, case.style), trial(case.text, case.style)
            if after != before:
                yield from _changed_by(new, case, after, model)
            elif after != case.expected:
                yield from _spoilt_by(rows, case, after, model)


def _translate_with(model: Model) -> Translate:
    normalizers = {style: Normalizer(model.language.code, style) for style in STYLES}
    engine = Engine(open_cascade(model))
    for normalizer in normalizers.values():
        normalizer.use(engine)
    return lambda text, style: normalizers[style].normalize(text)


def _is_shipped(entry: Entry, model: Model) -> bool:
    if entry.use == "prose":
        return model.rules.prose.get(entry.sms) == entry.standard
    rule = model.rules.get(entry.sms)
    if rule is None or entry.use not in (rule.use, "context"):
        return False
    return entry.use == "keep" or entry.standard in rule.readings


def _example_fault(entry: Entry, example: str, translate: Translate, model: Model) -> str:
    if not example:
        return f"{entry.sms!r} is usual, so it needs an example" if entry.use == "usual" else ""
    output = translate(example, "prose" if entry.use == "prose" else "minimal")
    if phrase_key(entry.sms) not in phrase_key(example):
        return f"the example of {entry.sms!r} does not hold it"
    typed, written = (_spaced(text, model) for text in (example, output))
    if entry.use == "keep":
        kept = _spaced(entry.sms, model)
        acts = written.count(kept) == typed.count(kept)
    else:
        reading = _spaced(entry.standard, model)
        form = _spaced(entry.sms, model)
        # Without spaces a reading can be a part of its form, and is then found in both texts.
        is_replaced = reading in written and written.count(form) < typed.count(form)
        acts = is_replaced or written.count(reading) > typed.count(reading)
    return "" if acts else f"{entry.sms!r} does not act on its example, which gives {output!r}"


def _spaced(text: str, model: Model) -> str:
    """A form of a text in which a search finds whole tokens only."""
    if not model.language.spaced:
        return fold(text)
    return "".join(f" {key} " for key in model.tokenizer(text).keys)


def _changed_by(new: Rows, case: Case, output: str, model: Model) -> Iterator[Outcome]:
    """The new rows whose form is in a case that now gives another output."""
    is_fault = output != case.expected and case.excused != USES
    for place, entry in new:
        if _spaced(entry.sms, model) in _spaced(case.text, model):
            yield place, _describe(entry, case, output), is_fault


def _spoilt_by(rows: Rows, case: Case, output: str, model: Model) -> Iterator[Outcome]:
    """The rows of rules/ are always in force: blame those that wrote what was not expected."""
    typed, written, wanted = (_spaced(text, model) for text in (case.text, output, case.expected))
    for place, entry in rows:
        if entry.use not in case.excused and _spaced(entry.sms, model) in typed:
            reading = _spaced(entry.standard or entry.sms, model)
            if written.count(reading) > wanted.count(reading):
                yield place, _describe(entry, case, output), True


def _describe(entry: Entry, case: Case, output: str) -> str:
    outcome = f"{case.place}: {case.text!r} gives {output!r}"
    if output == case.expected:
        return f"{entry.sms!r} mends {outcome}"
    return f"{entry.sms!r} changes {outcome}, not {case.expected!r}"


def _cases(files: Sequence[Path], lang: str) -> Iterator[Case]:
    for path in files:
        for number, line in enumerate(read_text(path).split("\n"), 1):
            cells = line.split("\t")
            if cells[0] != lang:
                continue
            place = f"{path}, line {number}"
            if len(cells) < len(_COLUMNS) or cells[1] not in STYLES:
                raise UserError(f"{place}: a test case has the columns {', '.join(_COLUMNS)}")
            yield Case(place, cells[1], cells[3], cells[4], USES if "fail" in path.stem else ())
    for number, line in enumerate(read_text(RULES / lang / CORRECT).splitlines(), 1):
        # A shipped context row only offers a reading: choosing it wrongly is the model's mistake.
        yield Case(f"rules/{lang}/{CORRECT}, line {number}", "minimal", line, line, ("context",))
