"""Trying rows as a part of rules/: on their examples, the test cases and correct text."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hybridnorm.contributions.show import CORRECT, Rows, shipped_rows
from hybridnorm.engine import Engine
from hybridnorm.engine.loading import open_cascade
from hybridnorm.errors import UserError
from hybridnorm.io.text import read_text
from hybridnorm.model import Model
from hybridnorm.normalizer import STYLES, Normalizer, normalize
from hybridnorm.paths import RULES
from hybridnorm.phrasebook.entries import USES, Entry
from hybridnorm.text.tokens import fold, phrase_key

_COLUMNS = ("lang", "style", "kind", "input", "expected")


class Finding(NamedTuple):
    place: str
    message: str
    # False for a remark, which does not fail the check.
    fault: bool = True


class Case(NamedTuple):
    place: str
    style: str
    text: str
    expected: str
    # The uses of the shipped rows that may get it wrong without a fault.
    excused: tuple[str, ...] = ()


def try_rows(rows: Rows, model: Model, files: Sequence[Path]) -> Iterator[Finding]:
    """`files` hold the test cases."""
    lang = model.language.code
    new = {entry for _, entry, _ in rows} - {entry for _, entry, _ in shipped_rows(lang)}
    trial = {style: Normalizer(lang, style) for style in STYLES}
    with TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        if new:
            engine = Engine(open_cascade(model.with_entries(sorted(new), Path(scratch))))
            for normalizer in trial.values():
                normalizer.use(engine)
        for place, entry, example in rows:
            normalizer = trial["prose" if entry.use == "prose" else "minimal"]
            if fault := _example_fault(entry, example, normalizer, model):
                yield Finding(place, fault)
        for case in _cases(files, lang):
            output = trial[case.style].normalize(case.text)
            if output != normalize(case.text, lang, case.style):
                yield from _blame([row for row in rows if row[1] in new], case, output, model)
            elif output != case.expected:
                yield from _blame(rows, case, output, model, are_shipped=True)


def _example_fault(entry: Entry, example: str, normalizer: Normalizer, model: Model) -> str:
    if not example:
        return f"{entry.sms!r} is usual, so it needs an example" if entry.use == "usual" else ""
    if phrase_key(entry.sms) not in phrase_key(example):
        return f"the example of {entry.sms!r} does not hold it"
    output = normalizer.normalize(example)
    typed, written, form, reading = (
        _spaced(text, model) for text in (example, output, entry.sms, entry.standard)
    )
    if entry.use == "keep":
        acts = written.count(form) == typed.count(form)
    else:
        # Without spaces a reading can be a part of its form, and is then found in both texts.
        is_replaced = reading in written and written.count(form) < typed.count(form)
        acts = is_replaced or written.count(reading) > typed.count(reading)
    return "" if acts else f"{entry.sms!r} does not act on its example, which gives {output!r}"


def _spaced(text: str, model: Model) -> str:
    """A form of a text in which a search finds whole tokens only."""
    if not model.language.spaced:
        return fold(text)
    return "".join(f" {key} " for key in model.tokenizer(text).keys)


def _blame(
    rows: Rows, case: Case, output: str, model: Model, are_shipped: bool = False
) -> Iterator[Finding]:
    """The rows whose form is in a case that now gives another output, or not the expected one."""
    typed, written, wanted = (_spaced(text, model) for text in (case.text, output, case.expected))
    outcome = f"{case.place}: {case.text!r} gives {output!r}"
    for place, entry, _ in rows:
        if _spaced(entry.sms, model) not in typed:
            continue
        # The rows of rules/ are always in force: blame those that wrote what was not expected.
        reading = _spaced(entry.standard or entry.sms, model)
        is_unwanted = written.count(reading) > wanted.count(reading)
        if output == case.expected:
            yield Finding(place, f"{entry.sms!r} mends {outcome}", False)
        elif not are_shipped or (is_unwanted and entry.use not in case.excused):
            message = f"{entry.sms!r} changes {outcome}, not {case.expected!r}"
            yield Finding(place, message, case.excused != USES)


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
