"""Translating an uploaded file, and telling the page how that goes."""

import base64
import json
import os
import threading
from collections.abc import Iterator
from concurrent.futures import CancelledError
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from werkzeug.datastructures import FileStorage
from werkzeug.exceptions import TooManyRequests

from hybridnorm.errors import UserError
from hybridnorm.files import Counts, Tally, normalize_file
from hybridnorm.normalizer import Normalizer
from hybridnorm.server.service import one_of, refusal, service

MOST_WORDS = 15  # in each list of the report
PROGRESS_INTERVAL = 0.3  # seconds


class _CancellableTally(Tally):
    """Hears of every message, so it can stop a file of a few long ones as soon as any other."""

    is_cancelled = False

    def listen(self, *message: Any) -> None:
        if self.is_cancelled:
            raise CancelledError
        super().listen(*message)


class Upload:
    def __init__(self, sent: FileStorage, columns: list[str], normalizer: Normalizer) -> None:
        self._name = PurePosixPath("".join(filter(str.isprintable, sent.filename or "")))
        # Of the visitor's file name, only a plain ending reaches the disk.
        self._ending = self._name.suffix[:10] if self._name.suffix[1:].isalnum() else ""
        self.new_name = f"{self._name.stem}_normalized{self._ending}"
        self._content, self._columns, self._normalizer = sent.read(), columns, normalizer
        self._places = service().uploads
        self._tally, self._progress = _CancellableTally(), {"share": 0.0}
        self._outcome: dict[str, Any] = {"error": "the server failed on this file"}

    def translate(self, **options: Any) -> tuple[bytes, Counts]:
        """The translated file. The options are those of `normalize_file`."""
        with one_of(self._places, "files"), TemporaryDirectory(prefix="hybridnorm-") as folder:
            source, target = (Path(folder, stem + self._ending) for stem in ("upload", "result"))
            source.write_bytes(self._content)
            try:
                counts = normalize_file(self._normalizer, source, target, self._columns, **options)
            except UserError as error:
                # The visitor knows the file by its own name, and not by its place here.
                message = str(error).replace(folder + os.sep, "")
                error.args = (message.replace(source.name, self._name.name),)
                raise
            return target.read_bytes(), counts

    def report(self) -> dict[str, Any]:
        """What was done, with the translated file itself, so that the server need not keep it."""
        content, counts = self.translate(
            tally=self._tally, progress=lambda share: self._progress.update(share=share)
        )
        words = self._tally.words()
        changes = [word for word in words if word.status == "changed"]
        # A word left in doubt is a gap in the tables too. A lone letter or a number is not: it is
        # doubted often, and only its context can settle it.
        gaps = [w for w in words if w.status != "changed" and sum(map(str.isalpha, w.word)) > 1]
        return {
            "name": self.new_name,
            "content": base64.b64encode(content).decode(),
            "summary": _summary(counts),
            "changes": [word._asdict() for word in changes[:MOST_WORDS]],
            "unknown": [word._asdict() for word in gaps[:MOST_WORDS]],
        }

    def stream(self) -> Iterator[str]:
        """Lines of JSON: the share that is done, now and then, and at last the outcome."""
        # A daemon, so that a server that is told to stop does not finish the file first.
        worker = threading.Thread(target=self._work, daemon=True)
        worker.start()
        try:
            while worker.is_alive():
                yield json.dumps(self._progress) + "\n"
                worker.join(PROGRESS_INTERVAL)
        finally:
            # If the visitor has cancelled or left, the work stops and frees its place.
            self._tally.is_cancelled = True
        yield json.dumps(self._outcome) + "\n"

    def _work(self) -> None:
        try:
            self._outcome = self.report()
        except (UserError, OSError, TooManyRequests, CancelledError) as error:
            _, message = refusal(error)
            self._outcome = {"error": message, "columns": getattr(error, "candidates", [])}


def _summary(counts: Counts) -> str:
    noun = "message" if counts.messages == 1 else "messages"
    summary = f"Changed {counts.changed:,} of {counts.messages:,} {noun} in {counts.place}."
    if counts.foreign:
        summary += f" Left as typed, in no language that was recognised: {counts.foreign:,}."
    if counts.skipped:
        summary += f" Sheets left as they were: {', '.join(counts.skipped)}."
    return summary
