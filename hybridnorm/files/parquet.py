"""Parquet tables, which need the extra `parquet`."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, BinaryIO

from hybridnorm.errors import UserError, import_extra
from hybridnorm.files import columns
from hybridnorm.files.reading import Document, Job, Piece

_BATCH = 20_000  # rows
_SAMPLE = 200


@contextmanager
def open_table(job: Job) -> Iterator[Document]:
    arrow = import_extra("pyarrow", "parquet")
    parquet = import_extra("pyarrow.parquet", "parquet")
    try:
        with parquet.ParquetFile(job.source, pre_buffer=False) as file:
            table = _Table(job, file, arrow, parquet)
            yield Document(table.pieces(), table.share, table.write)
    except (arrow.ArrowException, OSError) as error:
        if getattr(error, "errno", None):
            raise  # a fault of the disk, not of the file
        raise UserError(f"{job.source.name} is damaged or is not Parquet ({error})") from error


class _Table:
    def __init__(self, job: Job, file: Any, arrow: Any, parquet: Any) -> None:
        self.file, self.arrow, self.parquet, self.rows_read = file, arrow, parquet, 0
        names = file.schema_arrow.names
        top = next(file.iter_batches(_SAMPLE), None)
        values = [column.to_pylist() for column in top.columns] if top else [[] for _ in names]
        samples = [
            columns.sample(name, [cell if isinstance(cell, str) else "" for cell in cells])
            for name, cells in zip(names, values, strict=True)
        ]
        self.names = [names[i] for i in columns.select(samples, job.wanted)]
        self.columns = [job.add_column(name, names) for name in self.names]

    def share(self) -> float:
        return self.rows_read / max(self.file.metadata.num_rows, 1)

    def pieces(self) -> Iterator[Piece]:
        for batch in self.file.iter_batches(_BATCH, columns=self.names):
            for cells in zip(*(batch[name].to_pylist() for name in self.names), strict=True):
                self.rows_read += 1
                for column, cell in zip(self.columns, cells, strict=True):
                    if not isinstance(cell, str | None):
                        raise UserError(f"the {column} holds {type(cell).__name__}, not text")
                    yield Piece("", cell or "", self.rows_read, column)

    def write(self, results: Iterator[tuple[Piece, str]], output: BinaryIO) -> None:
        schema, count = self.file.schema_arrow, len(self.names)
        for name in self.names:
            schema = schema.append(self.arrow.field(columns.new_name(name), self.arrow.string()))
        with self.parquet.ParquetWriter(output, schema) as writer:
            for batch in self.file.iter_batches(_BATCH):
                texts = [text for _, text in islice(results, batch.num_rows * count)]
                added = [
                    self.arrow.array(texts[i::count], mask=batch[name].is_null())
                    for i, name in enumerate(self.names)
                ]
                writer.write_batch(self.arrow.record_batch([*batch.columns, *added], schema=schema))
            next(results, None)  # lets the driver close its count
