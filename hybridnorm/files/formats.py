"""Choosing the reader for a file, by its name and its first lines."""

import codecs
import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import BinaryIO, TextIO

from hybridnorm.errors import UserError, import_extra
from hybridnorm.files import archives, delimited, plain, sms_backup, subtitles, whatsapp
from hybridnorm.files.json import document, lines
from hybridnorm.files.reading import Document, Job, Passage
from hybridnorm.io.streams import read_start
from hybridnorm.io.text import open_text

Reader = Callable[[Job, TextIO], Iterator[Passage]]

_TEXT_FORMATS: dict[str, tuple[str, Reader]] = {
    ".txt": ("plain text", plain.read),
    ".csv": ("a table", delimited.read),
    ".tsv": ("a table", delimited.read),
    ".json": ("JSON", document.read),
    ".jsonl": ("JSON Lines", lines.read),
    ".ndjson": ("JSON Lines", lines.read),
    ".xml": ("an SMS backup", sms_backup.read),
    ".srt": ("subtitles", subtitles.read),
    ".vtt": ("subtitles", subtitles.read),
}
SUFFIXES = (*_TEXT_FORMATS, ".xlsx", ".parquet", ".zip")


def check_suffixes(source: Path, target: Path) -> None:
    suffix = source.suffix.lower()
    if suffix in SUFFIXES and target.suffix.lower() in set(SUFFIXES) - {suffix}:
        raise UserError(f"the output has the format of the input: end its name in {suffix}")


def open_document(job: Job) -> AbstractContextManager[Document]:
    suffix = job.source.suffix.lower()
    if not job.source.is_file():
        raise UserError(f"there is no file {job.source}")
    if not job.source.stat().st_size:
        raise UserError(f"{job.source.name} is empty: it has no rows and no messages")
    if suffix == ".xlsx":
        from hybridnorm.files.workbook import open_workbook  # openpyxl is slow to import

        job.counts.format = "a workbook"
        return open_workbook(job)
    if suffix == ".parquet":
        import_extra("pyarrow", "parquet")
        from hybridnorm.files.parquet import open_table

        job.counts.format = "a table"
        return open_table(job)
    if suffix == ".zip":
        return archives.open_zipped_chat(job, open_document)
    if suffix in _TEXT_FORMATS:
        return _open_text(job, suffix)
    raise UserError(f"cannot read {job.source.name}: save it as one of {', '.join(SUFFIXES)}")


@contextmanager
def _open_text(job: Job, suffix: str) -> Iterator[Document]:
    with open_text(job.source, job.lang, newline="", unicode_only="json" in suffix) as stream:
        # Python's utf_16 reads either byte order, but writes only the machine's.
        is_big_endian = stream.buffer.read(2) == codecs.BOM_UTF16_BE
        encoding = "utf_16_be" if is_big_endian else stream.encoding
        job.counts.format, read = _text_format(job, suffix, stream)
        size = job.source.stat().st_size

        def write(results: Iterator[tuple[Passage, str]], output: BinaryIO) -> None:
            with io.TextIOWrapper(output, encoding, newline="") as text:
                try:
                    text.write("\ufeff" if is_big_endian else "")
                    text.writelines(spelt for _, spelt in results)
                except UnicodeEncodeError as error:
                    raise UserError(
                        f"{error.object[error.start]!r} cannot be written in {stream.encoding}, "
                        f"the encoding of {job.source.name}: save that file as UTF-8"
                    ) from error

        yield Document(read(job, stream), lambda: stream.buffer.tell() / size, write)


def _text_format(job: Job, suffix: str, stream: TextIO) -> tuple[str, Reader]:
    if suffix == ".txt":
        start = read_start(stream)
        if whatsapp.is_chat(start):
            return "a WhatsApp chat", whatsapp.read
        if job.wanted or delimited.is_table(start):
            return _TEXT_FORMATS[".tsv"]
    return _TEXT_FORMATS[suffix]
