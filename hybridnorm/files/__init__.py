"""Normalising a file of messages: it is streamed, and all else in it is copied as it came."""

import io
from collections.abc import Callable
from pathlib import Path

from hybridnorm.errors import UserError
from hybridnorm.files import delimited, lines
from hybridnorm.files.job import Counts, Job
from hybridnorm.io.output import check_outputs, whole_file
from hybridnorm.io.text import open_text
from hybridnorm.normalizer import Normalizer

SUFFIXES = (".txt", ".csv", ".tsv", ".jsonl", ".xlsx")


def normalize_file(
    normalizer: Normalizer,
    source: Path | str,
    target: Path | str,
    column: str | None = None,
    *,
    jobs: int = 1,
    raw: bool = False,
    progress: Callable[[float], object] = lambda share: None,
) -> Counts:
    """Write `target` whole or not at all, in the format of `source`.

    A table gets the new column `<column>_normalized`; a text file is replaced line by line.
    `raw` leaves out the apostrophe that keeps a CSV or TSV cell from running as a formula.
    `progress` is called now and then with the share that is done, from 0 to 1.
    """
    source, target = Path(source), Path(target)
    suffix = source.suffix.lower()
    _check_paths(source, target)
    job = Job(normalizer, (column or "").strip() or None, jobs, raw, progress)
    with whole_file(target) as output:
        if suffix == ".xlsx":
            from hybridnorm.files import workbook  # openpyxl is slow to import

            workbook.rewrite(job, source, output)
            return job.counts
        if suffix == ".jsonl":
            rewrite = lines.rewrite_json
        elif suffix == ".txt" and not job.column:
            rewrite = lines.rewrite_plain
        else:  # Excel saves its tab-separated formats as .txt
            rewrite = delimited.rewrite
        with (
            open_text(source, normalizer.lang, newline="") as stream,
            io.TextIOWrapper(output, stream.encoding, newline="") as text,
        ):
            try:
                text.writelines(rewrite(job, stream))
            except UnicodeEncodeError as error:
                raise UserError(
                    f"{error.object[error.start]!r} cannot be written in {stream.encoding}, "
                    f"the encoding of {source.name}: save that file as UTF-8"
                ) from error
    return job.counts


def _check_paths(source: Path, target: Path) -> None:
    suffix = source.suffix.lower()
    if not source.is_file():
        raise UserError(f"there is no file {source}")
    if suffix not in SUFFIXES:
        raise UserError(f"cannot read {source.name}: save it as one of {', '.join(SUFFIXES)}")
    if target.suffix.lower() in set(SUFFIXES) - {suffix}:
        raise UserError(f"the output has the format of the input: end its name in {suffix}")
    check_outputs([target], [source])
