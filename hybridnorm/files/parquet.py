"""Parquet tables. Columns are copied as Arrow arrays, and only text passes through Python."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO

import pyarrow as arrow
from pyarrow import parquet

from hybridnorm.errors import UserError
from hybridnorm.files import columns
from hybridnorm.files.reading import Document, Job, Passage

_BATCH = 20_000  # rows
_SAMPLE = 200


@contextmanager
def open_table(job: Job) -> Iterator[Document]:
    try:
        with _open(job, _unit_of_stamps(job)) as file:
            yield _document(job, file)
    except (arrow.ArrowException, OSError) as error:
        if getattr(error, "errno", None):
            raise  # a fault of the disk, not of the file
        raise UserError(f"{job.source.name} is damaged or is not Parquet ({error})") from error


def _open(job: Job, unit: str) -> parquet.ParquetFile:
    return parquet.ParquetFile(job.source, pre_buffer=False, coerce_int96_timestamp_unit=unit)


def _stamps(file: parquet.ParquetFile) -> list[str]:
    """The columns in the form that Spark and Hive give to dates and times."""
    return [column.path for column in file.schema if column.physical_type == "INT96"]


def _unit_of_stamps(job: Job) -> str:
    """Arrow's nanoseconds wrap round after the year 2262, and its microseconds drop digits."""
    with _open(job, "ns") as fine, _open(job, "us") as coarse:
        batches = (file.iter_batches(_BATCH, columns=_stamps(file)) for file in (fine, coarse))
        for in_ns, in_us in zip(*batches, strict=True):
            try:
                in_us.cast(in_ns.schema)
            except arrow.ArrowInvalid:
                return "us"
    return "ns"


def _texts(array: arrow.Array) -> list[str] | None:
    kind = array.type.value_type if arrow.types.is_dictionary(array.type) else array.type
    is_text = kind in (arrow.string(), arrow.large_string(), arrow.string_view(), arrow.null())
    return [text or "" for text in array.to_pylist()] if is_text else None


def _document(job: Job, file: parquet.ParquetFile) -> Document:
    schema = file.schema_arrow
    top = next(file.iter_batches(_SAMPLE), schema.empty_table())
    tops = list(map(_texts, top.columns))
    samples = [columns.sample(name, tops[i] or []) for i, name in enumerate(schema.names)]
    names = [schema.names[i] for i in columns.select(samples, job.wanted)]
    chosen = [job.add_column(name, schema.names) for name in names]
    for name in names:
        if _texts(top[name]) is None:
            raise UserError(f"the column {name!r} holds {top[name].type}, not text")
        schema = schema.append(arrow.field(columns.new_name(name), arrow.string()))
    row = 0

    def passages() -> Iterator[Passage]:
        nonlocal row
        for batch in file.iter_batches(_BATCH, columns=names):
            for texts in zip(*(batch[name].to_pylist() for name in names), strict=True):
                row += 1
                for column, text in zip(chosen, texts, strict=True):
                    yield Passage("", text or "", row, column)

    def write(results: Iterator[tuple[Passage, str]], output: BinaryIO) -> None:
        as_spark = bool(_stamps(file))
        with parquet.ParquetWriter(output, schema, use_deprecated_int96_timestamps=as_spark) as new:
            for batch in file.iter_batches(_BATCH):
                texts = [text for _, text in islice(results, batch.num_rows * len(names))]
                added = [
                    arrow.array(texts[i :: len(names)], mask=batch[name].is_null())
                    for i, name in enumerate(names)
                ]
                new.write_batch(arrow.record_batch([*batch.columns, *added], schema=schema))
            next(results, None)  # lets the driver close its count

    return Document(passages(), lambda: row / max(file.metadata.num_rows, 1), write)
