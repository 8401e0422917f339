"""hybridnorm report"""

from collections import Counter, defaultdict
from contextlib import suppress
from pathlib import Path

import click

from hybridnorm.cli.options import PATH, protect_inputs, with_normalizer
from hybridnorm.cli.running import column_option, jobs_option, print_columns, running
from hybridnorm.errors import UserError
from hybridnorm.files import TalliedWord, Tally, tally_file
from hybridnorm.files.reading import Passage
from hybridnorm.files.tally import excerpt
from hybridnorm.io.delimited import new_table
from hybridnorm.normalizer import Normalizer
from hybridnorm.phrasebook.book import DEFAULT_PATH, Phrasebook
from hybridnorm.phrasebook.entries import make_entry
from hybridnorm.text.edits import Result
from hybridnorm.text.tokens import phrase_key

_COLUMNS = ("word", "count", "status", "reading", "example", "meaning", "topic")


class _SlangTally(Tally):
    """Also counts each sense of each slang term."""

    def __init__(self) -> None:
        super().__init__()
        self.senses: Counter[tuple[str, str, str]] = Counter()
        self.examples: dict[tuple[str, str, str], str] = {}

    def listen(self, passage: Passage, result: Result) -> None:
        super().listen(passage, result)
        for gloss in result.glosses:
            sense = phrase_key(gloss.original), gloss.meaning, gloss.topic
            self.senses[sense] += 1
            self.examples.setdefault(sense, excerpt(passage.text, gloss.start, gloss.end))


@click.command("report")
@click.argument("source", metavar="FILE", type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="A .csv or .tsv file.")
@column_option
@click.option("--queue", is_flag=True, help="Also send the readings to the review queue.")
@click.option("--db", type=PATH, default=DEFAULT_PATH, show_default=True, help="For --queue.")
@jobs_option
@with_normalizer
def command(
    normalizer: Normalizer,
    source: Path,
    output: Path,
    columns: tuple[str, ...],
    queue: bool,
    db: Path,
    jobs: int,
) -> None:
    """List the changed, doubted and unknown words of a file, then its slang, with topics."""
    protect_inputs("output")
    tally = _SlangTally()
    with new_table(output) as add_row, running() as progress:
        counts = tally_file(normalizer, source, tally, columns, jobs=jobs, progress=progress)
        words = [_in_standard_case(word, normalizer) for word in tally.words()]
        add_row(_COLUMNS)
        for word in words:
            add_row([word.word, word.count, word.status, word.reading, word.example, "", ""])
        for sense, count in tally.senses.most_common():
            term, meaning, topic = sense
            add_row([term, count, "slang", "", tally.examples[sense], meaning, topic])
    print_columns(counts)
    statuses = [word.status for word in words]
    changed, doubted, unknown = map(statuses.count, ("changed", "doubted", "unknown"))
    click.echo(
        f"Found {changed:,} changed, {doubted:,} doubted and {unknown:,} unknown words "
        f"in {counts.messages:,} messages in {counts.place}: {output}",
        err=True,
    )
    if topics := Counter(topic for _, _, topic in tally.senses if topic):
        listed = ", ".join(f"{topic} {count:,}" for topic, count in topics.most_common())
        click.echo(f"Slang terms with a topic: {listed}", err=True)
    if queue:
        queued = _queue(words, Phrasebook(db))
        click.echo(f"Readings queued: {queued:,}. See `hybridnorm phrases review`.", err=True)


def _in_standard_case(word: TalliedWord, normalizer: Normalizer) -> TalliedWord:
    """Without the capital that the reading had only because the typing, or its sentence, did."""
    if word.reading == word.reading.lower():
        return word
    guesses = (guess.text for guess in normalizer.suggest(word.word))
    same = (guess for guess in guesses if guess.lower() == word.reading.lower())
    return word._replace(reading=next(same, word.reading))


def _queue(words: list[TalliedWord], book: Phrasebook) -> int:
    """Suggest the reading of each word that has no entry yet, and return how many."""
    by_language: dict[str, list[TalliedWord]] = defaultdict(list)
    for word in words:
        # An entry always applies, and a bare number such as 2 is mostly just a number.
        if word.lang and word.reading and not word.word.isdecimal():
            by_language[word.lang].append(word)
    queued = 0
    for lang, its_words in by_language.items():
        decided = {entry.sms for entry in book.entries(lang)}
        counts: dict[tuple[str, str], int] = defaultdict(int)
        for word in its_words:
            with suppress(UserError):  # too long for an entry; it is still in the report
                sms, standard, _ = make_entry(word.word, word.reading, "", lang)
                if sms not in decided:
                    counts[sms, standard] += word.count
        book.suggest_all(lang, counts, by="report")
        queued += len(counts)
    return queued
