"""Whatever the operator does, in any order and from however old a page, the page is truthful."""

import random
import re

import pytest
from test_review import Operator, text_of, warnings

from hybridnorm import UserError
from hybridnorm.phrasebook.book import STATUSES, Phrasebook
from hybridnorm.phrasebook.entries import Entry
from hybridnorm.server import create_app

READINGS = ["first", "second", "third", ""]
ACTIONS = ["suggest", "approve", "undo"] * 3 + ["reject"] * 2 + ["edit", "add", "remove"]


@pytest.fixture
def book(tmp_path):
    return Phrasebook(tmp_path / "phrasebook.db")


def state(book):
    suggestions = {row["id"]: row for status in STATUSES for row in book.suggestions(status)}
    return {entry.sms: entry.standard for entry in book.entries("en")}, suggestions


def act(operator, path, **fields):
    """What the page reports as done, after consent to any warning; None if it refuses."""
    page = operator.post(path, **fields)
    if warnings(page):
        page = operator.accept(page, **fields)
    assert page.status_code in (200, 400)
    done = re.search(r'(?s)id="status".*?<span>(.*?)</span>', page.text)
    assert bool(done) != ("notice error" in page.text)
    return done and text_of(done[1])


def check_decision(action, rows, entries, message):
    status = {"approve": "approved", "reject": "rejected", "undo": "pending"}[action]
    assert {row["status"] for row in rows} == {status}
    if action == "approve":
        # Of rivals that are approved together, one is in force; the page asked about that.
        for row in rows:
            assert entries[row["sms"]] in [r["standard"] for r in rows if r["sms"] == row["sms"]]
    else:
        assert ("is in force" in message) == any(row["sms"] in entries for row in rows)


@pytest.mark.parametrize("seed", range(6))
def test_a_rejected_reading_is_never_in_force_and_no_success_is_false(book, secret, seed):
    operator, chance = Operator(create_app(book.path, secret), secret), random.Random(seed)
    for _ in range(120):
        before = state(book)
        action, reading = chance.choice(ACTIONS), chance.choice(READINGS)
        sms, other = chance.choices(["zqx", "zqy"], [5, 1], k=2)
        ids = chance.sample(list(before[1]), min(chance.choice([1, 1, 2]), len(before[1])))
        if action == "suggest" or not ids:
            status = book.suggest("en", sms, reading)
            assert state(book)[0] == before[0]
            assert status != "approved" or before[0][sms] == reading
        elif action == "remove":
            assert act(operator, "/remove", entry=f"en {sms}") and sms not in state(book)[0]
        elif action in ("add", "edit"):
            path = f"/entry?entry=en+{other}" if action == "edit" else "/entry"
            use = chance.choice(["", "prose"])
            assert act(operator, path, lang="en", sms=sms, standard=reading, use=use)
            assert state(book)[0][sms] == reading
        elif message := act(operator, f"/{action}", id=ids):
            entries, suggestions = state(book)
            check_decision(action, [suggestions[id] for id in ids], entries, message)
        else:
            assert state(book) == before
        entries = state(book)[0]
        for row in book.suggestions("rejected"):
            assert entries.get(row["sms"]) != row["standard"]


@pytest.fixture
def reopened(book):
    """An own entry, two approvals on top of it, and the first of those suggested again."""
    book.add("en", "zqx", "own")
    book.suggest_all("en", {("zqx", "first"): 1, ("zqx", "second"): 1})
    book.decide("approve", [1, 2])
    assert book.suggest("en", "zqx", "first") == "pending"
    return book


@pytest.mark.parametrize(
    ("steps", "reading", "status"),
    [
        ([("undo", 2)], "first", "approved"),
        ([("undo", 2), ("undo", 1)], "own", "pending"),
        ([("reject", 1), ("undo", 2)], "own", "rejected"),
        ([("approve", 1), ("undo", 1)], "second", "pending"),
        ([("approve", 1), ("undo", 1), ("undo", 2)], "own", "pending"),
    ],
)
def test_an_undo_restores_the_latest_reading_that_still_stands(reopened, steps, reading, status):
    for action, id in steps:
        reopened.decide(action, [id])
    assert reopened.entries("en") == [Entry("zqx", reading)]
    assert reopened.suggestions_by_id([1])[0]["status"] == status


def test_an_own_entry_is_not_rejected_away_and_entering_one_lifts_its_rejection(book):
    book.suggest_all("en", {("zqx", "a"): 1, ("zqy", "b"): 1})
    book.decide("reject", [2])
    book.add_all("en", [Entry("zqx", "a"), Entry("zqy", "b")])
    with pytest.raises(UserError, match="is an entry: remove that first"):
        book.decide("reject", [1])
    assert len(book.entries("en")) == 2 and book.suggestions("rejected") == []


def test_an_undo_says_that_it_leaves_an_entry_that_was_moved_to_another_phrase(book, secret):
    operator = Operator(create_app(book.path, secret), secret)
    book.suggest("en", "zqx", "a")
    book.decide("approve", [1])
    book.add_all("en", [Entry("zqy", "a")], instead_of=("en", "zqx"))
    assert "moved or removed before is left as it is" in act(operator, "/1/undo")
    assert book.entries("en") == [Entry("zqy", "a")]
