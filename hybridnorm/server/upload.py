"""Translating an uploaded file, and telling the page how that goes."""

import base64
import json
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from flask import current_app
from werkzeug.exceptions import TooManyRequests

from hybridnorm.errors import UserError
from hybridnorm.files import Counts, TalliedWord, Tally, UnclearColumn, normalize_file
from hybridnorm.normalizer import Normalizer

MOST_WORDS = 15  # in each list of the report
PROGRESS_INTERVAL = 0.3  # seconds


@dataclass
class Upload:
    name: PurePosixPath
    content: bytes
    columns: list[str]
    normalizer: Normalizer
    # Limits how many files the server translates at once.
    places: threading.Semaphore

    @property
    def ending(self) -> str:
        """Of the visitor's file name, only a plain ending reaches the disk."""
        return self.name.suffix[:10] if self.name.suffix[1:].isalnum() else ""

    @property
    def new_name(self) -> str:
        return f"{self.name.stem}_normalized{self.ending}"

    def translate(
        self, tally: Tally | None = None, progress: Callable[[float], None] | None = None
    ) -> tuple[bytes, Counts]:
        if not self.places.acquire(blocking=False):
            raise TooManyRequests("the server is busy with other files; try again in a minute")
        try:
            with TemporaryDirectory(prefix="hybridnorm-") as folder:
                source = Path(folder, f"upload{self.ending}")
                target = Path(folder, f"result{self.ending}")
                source.write_bytes(self.content)
                try:
                    counts = normalize_file(
                        self.normalizer,
                        source,
                        target,
                        self.columns,
                        tally=tally,
                        progress=progress,
                    )
                except UserError as error:
                    # The visitor knows the file by its own name, and not by its place here.
                    message = str(error).replace(folder + os.sep, "")
                    error.args = (message.replace(source.name, self.name.name),)
                    raise
                return target.read_bytes(), counts
        finally:
            self.places.release()


def stream_report(upload: Upload) -> Iterator[str]:
    """Lines of JSON: the share that is done, now and then, and at last the report or the error."""
    share, tally, abandoned = 0.0, Tally(), threading.Event()

    def note_progress(done: float) -> None:
        nonlocal share
        share = done
        if abandoned.is_set():
            raise CancelledError

    with ThreadPoolExecutor(1) as pool:
        work = pool.submit(upload.translate, tally, note_progress)
        try:
            while not wait([work], PROGRESS_INTERVAL).done:
                yield json.dumps({"share": share}) + "\n"
        finally:
            # If the visitor has cancelled or left, the work stops and frees its place.
            abandoned.set()
    try:
        last = report(upload, *work.result(), tally)
    except UnclearColumn as error:
        last = {"error": str(error), "columns": error.candidates}
    except UserError as error:
        last = {"error": str(error)}
    except TooManyRequests as error:
        last = {"error": error.description}
    except OSError as error:
        current_app.logger.error("%s", error)
        last = {"error": "the server has no room for the file; try again later"}
    yield json.dumps(last) + "\n"


def report(upload: Upload, content: bytes, counts: Counts, tally: Tally) -> dict[str, Any]:
    """What was done, with the translated file itself, so that the server need not keep it."""
    words = tally.words()
    # A word left in doubt is a gap in the tables too. A lone letter or a number is not: it is
    # doubted often, and only its context can settle it.
    gaps = [w for w in words if w.status != "changed" and sum(map(str.isalpha, w.word)) > 1]
    return {
        "name": upload.new_name,
        "content": base64.b64encode(content).decode(),
        "summary": _summary(counts),
        "changes": _commonest([word for word in words if word.status == "changed"]),
        "unknown": _commonest(gaps),
    }


def _summary(counts: Counts) -> str:
    noun = "message" if counts.messages == 1 else "messages"
    summary = f"Changed {counts.changed:,} of {counts.messages:,} {noun} in {counts.place}."
    if counts.skipped:
        summary += f" Sheets left as they were: {', '.join(counts.skipped)}."
    return summary


def _commonest(words: list[TalliedWord]) -> list[dict[str, Any]]:
    return [word._asdict() for word in words[:MOST_WORDS]]
