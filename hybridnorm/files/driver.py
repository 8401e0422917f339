"""Taking the messages of any format through the normalizer, as a stream."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import islice, tee
from pathlib import Path

from hybridnorm.batches import Stored
from hybridnorm.conversations import Detected, languages_in, languages_of
from hybridnorm.engine.loading import installed_languages
from hybridnorm.errors import UserError
from hybridnorm.files.counts import Counts
from hybridnorm.files.formats import check_suffixes, open_document
from hybridnorm.files.reading import Document, Job, Passage
from hybridnorm.files.tally import Tally
from hybridnorm.io.delimited import new_table
from hybridnorm.io.output import check_outputs, whole_file
from hybridnorm.languages import LANGUAGES
from hybridnorm.normalizer import AUTO, LONGEST_MESSAGE, Normalizer
from hybridnorm.text.edits import Result

Names = str | Sequence[str] | None
Progress = Callable[[float], object]
# Is told of each message and its result.
Listener = Callable[[Passage, Result], object]

_EDIT_FIELDS = ("start", "end", "original", "replacement", "stage")
# A sender's usual language is judged from this many passages of a chat.
_NEARBY = 500


def normalize_file(
    normalizer: Normalizer,
    source: Path | str,
    target: Path | str,
    column: Names = None,
    *,
    jobs: int = 1,
    raw: bool = False,
    progress: Progress | None = None,
    edits: Path | str | None = None,
    tally: Tally | None = None,
) -> Counts:
    """Write `target` whole or not at all, in the format of `source`.

    A table gains `<column>_normalized` for each column; chats, subtitles and text are rewritten.
    `raw` leaves out the apostrophe that keeps a CSV or TSV cell from running as a formula.
    `progress` is called now and then with the share that is done, from 0 to 1.
    `edits` is a .csv or .tsv file to write, with a row for each edit.
    `tally` is given the changed, doubted and unknown words.
    """
    job = Job(Path(source), _names(column), normalizer.lang, writes=True, raw=raw)
    check_suffixes(job.source, Path(target))
    check_outputs([Path(path) for path in (target, edits) if path], [job.source])
    listeners: list[Listener] = [] if tally is None else [tally.listen]
    with ExitStack() as files:
        # Entered first, so that it appears only once the output has.
        if edits:
            add_row = files.enter_context(new_table(Path(edits)))
            add_row(("sheet", "row", "column", *_EDIT_FIELDS, "confidence"))
            listeners.append(partial(_list_edits, add_row))
        output = files.enter_context(whole_file(Path(target)))
        document = files.enter_context(open_document(job))
        document.write(_run(normalizer, job, document, jobs, progress, listeners), output)
    return job.counts


def tally_file(
    normalizer: Normalizer,
    source: Path | str,
    tally: Tally,
    column: Names = None,
    *,
    jobs: int = 1,
    progress: Progress | None = None,
) -> Counts:
    """Give `tally` the words of a file, and write nothing."""
    job = Job(Path(source), _names(column), normalizer.lang)
    with open_document(job) as document:
        for _ in _run(normalizer, job, document, jobs, progress, [tally.listen]):
            pass
    return job.counts


def read_messages(
    source: Path | str, column: Names = None, lang: str | None = None
) -> Iterator[str]:
    """The messages of any file that `normalize_file` reads. `lang` decides the code page."""
    with open_document(Job(Path(source), _names(column), lang)) as document:
        yield from filter(str.strip, map(_text, document.passages))


def _names(column: Names) -> list[str]:
    names = [column] if isinstance(column, str) else column or []
    return [name.strip() for name in names if name.strip()]


def _text(passage: Passage) -> str:
    if len(passage.text) > LONGEST_MESSAGE:
        raise UserError(
            f"the message in row {passage.row} is over {LONGEST_MESSAGE:,} characters long"
        )
    return passage.text


def _run(
    normalizer: Normalizer,
    job: Job,
    document: Document,
    jobs: int,
    progress: Progress | None,
    listeners: list[Listener],
) -> Iterator[tuple[Passage, str]]:
    """Each passage with what it becomes in the output."""
    counts = job.counts
    is_auto = normalizer.lang == AUTO
    ahead, behind = tee(_detected(normalizer, document.passages) if is_auto else document.passages)
    foreign = {None, *LANGUAGES}.difference(installed_languages())
    answers = (normalizer.explain_all if listeners else normalizer.pipe)(Stored(_text, ahead), jobs)
    for done, (answer, passage) in enumerate(zip(answers, behind, strict=True)):
        if progress and done % 500 == 0:
            progress(document.share())
        typed = passage.text
        if isinstance(answer, str) and passage.spans:  # only the edits tell where a change lies
            answer = Result(answer, [], []) if answer == typed else normalizer.explain(typed)
        if isinstance(answer, str):
            text, spelt = answer, passage.spell(answer)
        else:
            result, parts = passage.confine(answer)
            text, spelt = result.text, passage.spell(*parts)
            for listener in listeners:
                listener(passage, result)
        if typed.strip():
            passage.column.messages += 1
            passage.column.changed += text != typed
            if is_auto and text == typed:
                counts.foreign += foreign.issuperset(languages_in(typed, normalizer.detector))
        yield passage, passage.before + spelt + passage.after
    counts.messages = sum(column.messages for column in counts.columns)
    counts.changed = sum(column.changed for column in counts.columns)
    if not counts.messages:
        raise UserError(f"{job.source.name} has no messages (read as {counts.place})")


def _detected(normalizer: Normalizer, passages: Iterator[Passage]) -> Iterator[Passage]:
    """The passages, in which each message of a chat carries its language."""
    while nearby := list(islice(passages, _NEARBY)):
        turns = [(passage.sender, passage.text) for passage in nearby if passage.sender]
        languages = iter(languages_of(turns, normalizer.detector))
        for passage in nearby:
            if passage.sender:
                text = Detected(passage.text)
                text.lang = next(languages)
                passage = passage._replace(text=text)
            yield passage


def _list_edits(add_row: Callable[[tuple], object], passage: Passage, result: Result) -> None:
    for edit in result.edits:
        place = passage.column.sheet, passage.row, passage.column.name
        add_row((*place, *(getattr(edit, name) for name in _EDIT_FIELDS), f"{edit.confidence:.2f}"))
