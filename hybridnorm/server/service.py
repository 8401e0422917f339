"""What the requests of one worker share: normalizers that follow the phrasebook, and limits."""

import os
import threading
import time
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path

from flask import current_app, request
from werkzeug.exceptions import TooManyRequests

from hybridnorm.errors import UserError
from hybridnorm.languages import LANGUAGES
from hybridnorm.normalizer import Normalizer
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.text.edits import Result

LARGEST_BODY = 2_000_000
LARGEST_UPLOAD = 10_000_000
MOST_TEXTS = 1_000
MOST_CHARACTERS = 100_000
SUGGESTIONS_PER_HOUR = 60


class Service:
    def __init__(self, db: Path, suggestions_per_hour: int) -> None:
        self.book = Phrasebook(db)
        # Uploads take long; with two at most, threads stay free for everything else.
        self.uploads = threading.Semaphore(2)
        self._revision = -1
        self._checked: tuple[int, int] | None = None
        self._reader, self._checking = threading.Thread(), threading.Lock()
        self._allowance, self._hour = suggestions_per_hour, 0.0
        self._sent: Counter[str | None] = Counter()
        self._counting = threading.Lock()
        # A broken installation or phrasebook shows at the start, not at the first request.
        self._read_entries()
        self._normalizer("en", "minimal")

    def normalizer(self, lang: str, style: str) -> Normalizer:
        """One that has the phrasebook's current entries, whichever process changed them."""
        _check_language(lang)
        # Asking SQLite costs more than a message does, so ask only when the file has changed,
        # and once a second for file systems with a coarse clock.
        try:
            stamp = os.stat(self.book.path).st_mtime_ns, int(time.monotonic())
        except OSError:
            stamp = 0, 0
        if stamp != self._checked:
            with self._checking:
                if stamp != self._checked and not self._reader.is_alive():
                    # While the file is locked or broken, the entries read last stay in force.
                    self._reader = threading.Thread(target=self._try_reading, daemon=True)
                    self._reader.start()
                    self._reader.join(timeout=1)
                    self._checked = stamp
        return self._normalizer(lang, style)

    def _try_reading(self) -> None:
        with suppress(UserError):
            self._read_entries()

    def _read_entries(self) -> None:
        if (revision := self.book.revision()) != self._revision:
            own = {lang: self.book.entries(lang) for lang in LANGUAGES}
            self._normalizer = cache(lambda lang, style: Normalizer(lang, style, phrases=own[lang]))
            self._revision = revision

    def explain(self, texts: list[str], lang: str, style: str) -> list[Result]:
        if len(texts) > MOST_TEXTS:
            raise UserError(f"send at most {MOST_TEXTS:,} texts at a time, not {len(texts):,}")
        if (size := sum(map(len, texts))) > MOST_CHARACTERS:
            raise UserError(f"send at most {MOST_CHARACTERS:,} characters at a time, not {size:,}")
        return list(map(self.normalizer(lang, style).explain, texts))

    def suggest(self, lang: str, sms: str, standard: str) -> None:
        """Queue a suggestion. The client's address is counted in memory and never stored."""
        _check_language(lang)
        with self._counting:
            now = time.monotonic()
            if now >= self._hour:
                self._hour, self._sent = now + 3600, Counter()
            self._sent[request.remote_addr] += 1
            if self._sent[request.remote_addr] > self._allowance:
                message = f"a client may send {self._allowance} suggestions an hour; try later"
                raise TooManyRequests(message, retry_after=int(self._hour - now) + 1)
        self.book.suggest(lang, sms, standard, by="web")


def _check_language(lang: str) -> None:
    if lang not in LANGUAGES:
        raise UserError(f"unknown language {lang[:40]!r}: choose from {', '.join(LANGUAGES)}")


def service() -> Service:
    return current_app.extensions["hybridnorm"]
