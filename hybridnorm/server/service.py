"""What the requests of one worker share, and the limits that keep threads free for short ones."""

import logging
import threading
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from flask import current_app, request
from werkzeug.exceptions import HTTPException, TooManyRequests

from hybridnorm.errors import UserError
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.database import Unavailable
from hybridnorm.server.normalizers import Normalizers
from hybridnorm.text.edits import Result

LARGEST_BODY = 2_000_000
LARGEST_UPLOAD = 10_000_000
MOST_TEXTS = 1_000
MOST_CHARACTERS = 100_000
SUGGESTIONS_PER_HOUR = 60
# A request with more characters than this is a long one.
LONG = 3_000
# How many of a worker's threads each kind of slow request may hold.
MOST_LONG_REQUESTS, MOST_SUGGESTIONS, MOST_UPLOADS = 32, 16, 2
THREADS = 64

# A suggestion's status in the phrasebook -> what its sender is told
_RECEIPTS = {
    "pending": ("queued", "Thank you. Your suggestion is waiting for review."),
    "approved": ("approved", "Thank you. This correction is already in use."),
    "rejected": ("rejected", "Thank you. This correction has been reviewed, and was not accepted."),
}


class Service:
    def __init__(self, db: Path, suggestions_per_hour: int, options: dict[str, Any]) -> None:
        self.book = Phrasebook(db)
        self.normalizers = Normalizers(self.book, **options)
        self.uploads = threading.Semaphore(MOST_UPLOADS)
        self._long_requests = threading.Semaphore(MOST_LONG_REQUESTS)
        self._suggestions = threading.Semaphore(MOST_SUGGESTIONS)
        self._long_turn = threading.Lock()
        self._allowance, self._hour = suggestions_per_hour, 0.0
        self._sent: Counter[str | None] = Counter()
        self._counting = threading.Lock()

    def explain(self, texts: list[str], lang: str, style: str) -> list[Result]:
        if len(texts) > MOST_TEXTS:
            raise UserError(f"send at most {MOST_TEXTS:,} texts at a time, not {len(texts):,}")
        if (size := sum(map(len, texts))) > MOST_CHARACTERS:
            raise UserError(f"send at most {MOST_CHARACTERS:,} characters at a time, not {size:,}")
        normalizer = self.normalizers.get(lang, style)
        if size <= LONG:
            return list(normalizer.explain_all(texts))
        # Python runs one thread at a time, so long requests end no later for taking turns,
        # and a short one then shares the core with only one of them.
        with one_of(self._long_requests, "long texts"), self._long_turn:
            return list(normalizer.explain_all(texts))

    def suggest(self, lang: str, sms: str, standard: str) -> dict[str, str]:
        """Queue a suggestion. Returns its "status", and a "message" for the person who sent it."""
        lang = self.normalizers.check_language(lang)
        self._count_suggestion()
        with one_of(self._suggestions, "suggestions"):
            status, message = _RECEIPTS[self.book.suggest(lang, sms, standard, by="web")]
        return {"status": status, "message": message}

    def _count_suggestion(self) -> None:
        """The client's address is counted in memory and never stored."""
        with self._counting:
            now = time.monotonic()
            if now >= self._hour:
                self._hour, self._sent = now + 3600, Counter()
            self._sent[request.remote_addr] += 1
            if self._sent[request.remote_addr] > self._allowance:
                message = f"you may send {self._allowance} suggestions an hour; try again later"
                raise TooManyRequests(message, retry_after=int(self._hour - now) + 1)


@contextmanager
def one_of(places: threading.Semaphore, others: str) -> Iterator[None]:
    # Half a second lets a burst through, and is too short to use up the spare threads.
    if not places.acquire(timeout=0.5):
        message = f"the server is busy with other {others}; try again in a moment"
        raise TooManyRequests(message, retry_after=5)
    try:
        yield
    finally:
        places.release()


def refusal(error: Exception) -> tuple[int, str]:
    """The status for an error, and what a visitor is told of it."""
    if isinstance(error, Unavailable | OSError):
        # The cause names a path on the server, which is for the operator and not for visitors.
        logging.getLogger(__name__).error("%s", error)
        return 503, "the server's storage is locked, read-only or full; nothing was saved"
    if isinstance(error, HTTPException):
        return error.code or 500, error.description or error.name
    return 400, str(error)


def service() -> Service:
    return current_app.extensions["hybridnorm"]
