"""The phrasebook's page in headless Chromium, against the real `hybridnorm serve`."""

import pytest
from browsing import PHONE, assert_accessible, button, expect

from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.entries import Entry

DESKTOP = {"width": 1200, "height": 800}


@pytest.fixture(scope="module")
def path(tmp_path_factory):
    return tmp_path_factory.mktemp("review") / "phrasebook.db"


@pytest.fixture(scope="module")
def address(serve, path):
    return serve(db=path)


@pytest.fixture
def book(path, tmp_path):
    """A fresh book in the place of the served one."""
    fresh = Phrasebook(tmp_path / "fresh.db")
    fresh.add_all("en", [Entry(f"qzj{n:03}", f"entry {n}") for n in range(120)], "ana")
    fresh.add("th", "ขอโทด", "ขอโทษ")
    fresh.suggest_all("en", {(f"zqx{n}", f"word {n}"): 200 - n for n in range(70)})
    fresh.suggest_all("en", {("IT", "information technology"): 300, ("x" * 200, "y" * 200): 250})
    fresh.path.replace(path)
    return Phrasebook(path)


@pytest.fixture
def review(visit, secret, book):
    def sign_in(query="", **options):
        page = visit(f"/review{query}", **options)
        page.get_by_label("secret").fill(secret)
        button(page, "Sign in").click()
        expect(page.locator("#book")).to_be_visible()
        return page

    return sign_in


def link(page, name):
    return page.get_by_role("link", name=name)


def said(page, message):
    expect(page.get_by_role("status")).to_contain_text(message)


def test_a_decision_keeps_the_place_and_the_selection_and_can_be_undone(review, book):
    page = review()
    page.get_by_role("checkbox", name="zqx31 ").check()
    button(page, "Approve zqx30").scroll_into_view_if_needed()
    scrolled = page.evaluate("scrollY")
    button(page, "Approve zqx30").press("Enter")
    said(page, "Approved “zqx30” → “word 30”.")
    assert page.evaluate("scrollY") == scrolled > 0
    expect(page.locator("li:focus")).to_contain_text("zqx31")
    expect(page.get_by_role("checkbox", name="zqx31 ")).to_be_checked()
    assert [row["sms"] for row in book.suggestions("approved")] == ["zqx30"]
    button(page, "Undo zqx30").click()
    said(page, "back in the queue")
    assert book.entry("en", "zqx30") is None


def test_a_double_click_decides_one_row_however_fast_the_server_is(review, book):
    page = review()
    button(page, "Reject zqx0").dblclick()
    said(page, "Rejected “zqx0”")
    button(page, "Reject zqx1").click()
    said(page, "Rejected “zqx1”")
    # The second click, with the next row already under the pointer.
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    button(page, "Reject zqx5").click()
    said(page, "Rejected “zqx5”")
    assert {row["sms"] for row in book.suggestions("rejected")} == {"zqx0", "zqx1", "zqx5"}


def test_a_whole_page_is_decided_at_once(review, book):
    page = review("?page=2")
    expect(button(page, "Approve selected")).to_be_disabled()
    page.get_by_label("All on this page").check()
    page.get_by_role("checkbox", name="zqx69 ").uncheck()
    button(page, "Approve selected").click()
    said(page, "Approved 21 suggestions.")
    expect(page.locator(".rows li")).to_have_count(1)
    assert len(book.suggestions("approved")) == 21


def test_a_warning_can_be_declined_and_accepted(review, book):
    page = review()
    button(page, "Approve it").click()
    expect(page.get_by_role("dialog")).to_contain_text("“it” is a standard word")
    page.keyboard.press("Enter")
    expect(button(page, "Approve it")).to_be_focused()
    assert book.entry("en", "it") is None
    button(page, "Approve it").click()
    button(page, "Approve anyway").click()
    said(page, "Approved “it”")
    assert book.entry("en", "it") == Entry("it", "information technology")


@pytest.mark.parametrize("scripts", [True, False])
def test_an_entry_is_found_edited_removed_added_and_exported(review, book, scripts):
    page = review(java_script_enabled=scripts)
    page.get_by_role("searchbox").fill("ENTRY 119")
    page.keyboard.press("Enter")
    link(page, "Edit qzj119").click()
    page.get_by_label("What it should become").fill("entry 119, mended")
    button(page, "Save").click()
    said(page, "Saved “qzj119”")
    expect(page.locator(".rows li")).to_contain_text(["entry 119, mended"])
    button(page, "Remove qzj119").click()
    button(page, "Remove").click()
    said(page, "Removed the entry for “qzj119”.")
    expect(page.get_by_role("searchbox")).to_have_value("ENTRY 119")
    link(page, "Add an entry").click()
    page.get_by_label("as typed").fill("a 2m1")
    page.get_by_label("What it should become").fill("à demain")
    page.locator("#question select").select_option("fr")
    button(page, "Save").click()
    with page.expect_download() as download:
        link(page, "Export Français").click()
    assert "a 2m1,à demain" in download.value.path().read_text("utf-8")
    assert book.entry("en", "qzj119") is None


def test_what_was_typed_outlasts_a_refusal_and_a_lost_connection(review, book):
    page = review()
    link(page, "Add an entry").click()
    page.get_by_label("as typed").fill("a b c d e f g h i")
    page.get_by_label("What it should become").fill("letters")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("9 words")
    page.get_by_label("as typed").fill("qzj zqx")
    page.context.set_offline(True)
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("did not answer")
    page.context.set_offline(False)
    button(page, "Save").click()
    said(page, "Added “qzj zqx” → “letters”.")


@pytest.mark.parametrize(("viewport", "scheme"), [(DESKTOP, "light"), (PHONE, "dark")])
def test_every_state_is_accessible_and_fits(review, viewport, scheme):
    def check():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= viewport["width"]

    page = review(viewport=viewport, color_scheme=scheme)
    button(page, "Reject zqx0").click()
    said(page, "Rejected")
    check()
    button(page, "Approve it").click()
    expect(page.get_by_role("dialog")).to_be_visible()
    check()
    for path in ("?show=decided", "?show=entries&page=3", "?q=nothing", "/entry"):
        page.goto(f"/review{path}")
        check()
    page.goto("/review")
    button(page, "Sign out").click()
    expect(button(page, "Sign in")).to_be_visible()
    check()


def decide(page, shown, action, reading):
    page.goto(f"/review?show={shown}&q=zqx0")
    page.locator("li", has_text=f"→ {reading}").get_by_role("button", name=action).click()
    expect(page.get_by_role("status")).not_to_be_empty()


@pytest.mark.parametrize("standard", ["word 0", "another word"])
def test_an_edited_entry_goes_with_its_approval_or_is_said_to_stay(review, book, standard):
    page = review()
    decide(page, "waiting", "Approve", "word 0")
    page.goto("/review?show=entries&q=zqx0")
    link(page, "Edit zqx0").click()
    page.get_by_label("What it should become").fill(standard)
    page.get_by_label("Only in the prose style").check()
    button(page, "Save").click()
    said(page, "Saved")
    for shown, action in [("decided", "Undo"), ("waiting", "Reject")]:
        decide(page, shown, action, "word 0")
        if standard == "word 0":
            assert book.entry("en", "zqx0") is None
        else:
            said(page, "“zqx0” → “another word” was saved separately, and is in force")
    said(page, "Rejected “zqx0” → “word 0”.")


def test_an_undo_does_not_bring_back_a_reading_that_was_rejected_since(review, book):
    page = review()
    book.suggest("en", "zqx0", "second")
    decide(page, "waiting", "Approve", "word 0")
    button(page, "Approve zqx0").click()
    button(page, "Approve anyway").click()
    said(page, "Approved “zqx0” → “second”")
    book.suggest("en", "zqx0", "word 0")
    decide(page, "waiting", "Reject", "word 0")
    decide(page, "decided", "Undo", "second")
    assert book.entry("en", "zqx0") is None


def test_the_sign_in_page_opens_by_its_address(visit, secret, book):
    page = visit("/review/sign-in")
    page.get_by_label("secret").fill(secret)
    button(page, "Sign in").click()
    expect(page.locator("#book")).to_be_visible()
    page.goto("/review/sign-in")
    expect(page.locator("#book")).to_be_visible()
