"""A reading that the visitor picks, or an undo, lasts until its word is edited."""

import re

import pytest
from browsing import answer_with, button, edit, expect, translate


def fickle(text, style):
    """An engine whose guess for "ur" changes with the words around it."""
    if "ur home" in text:
        edits = edit(text, "ur", "your", "you are")
    elif "ur bag" in text:
        edits = edit(text, "ur bag", "your sack")
    elif "ur mom" in text:
        edits = []
    elif style == "prose" and text.startswith("ur"):
        edits = edit(text, "ur", "Your", "You're")
    else:
        edits = edit(text, "ur", "your", "you're")
    return {"edits": edits, "doubts": edit(text, "ill", "ill", "I'll")}


@pytest.fixture
def page(visit):
    page = visit()
    answer_with(page, fickle)
    return page


def pick(page, text):
    translate(page, text, text.replace("ur", "your"))
    button(page, "your, changed from ur").click()
    button(page, "you're 30%").click()
    expect(page.locator("#output")).to_have_text(text.replace("ur", "you're"))


def type_at(page, place, keys):
    page.locator("#text").focus()
    page.locator("#text").evaluate("(field, at) => field.setSelectionRange(at, at)", place)
    page.keyboard.type(keys)


def shows(page, text):
    expect(page.locator("#output[aria-busy=false]")).to_have_text(text)


def test_undo_by_keyboard_lasts_through_typing_and_is_copied(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    translate(page, "pls call tmrw", "please call tomorrow")
    button(page, "tomorrow, changed from tmrw").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("% sure")
    page.keyboard.press("Escape")
    expect(button(page, "tomorrow, changed from tmrw")).to_be_focused()
    page.keyboard.press("Space")
    button(page, "Undo").press("Enter")
    expect(button(page, "tmrw, undone")).to_be_focused()
    translate(page, "😀 pls call tmrw", "😀 please call tmrw")
    expect(page.locator("#spoken")).to_have_text("😀 please call tmrw (1 change)")
    button(page, "Copy").click()
    expect(page.locator("#toast")).to_have_text("Copied.")
    assert page.evaluate("navigator.clipboard.readText()") == "😀 please call tmrw"


def test_another_reading_can_be_picked_for_a_change_and_for_a_doubt(page):
    translate(page, "ill ur", "ill your")
    button(page, "your, changed from ur").click()
    expect(page.get_by_role("dialog")).to_contain_text("Spelling suggestion · 60% sure")
    button(page, "you're 30%").click()
    button(page, "ill, in doubt").click()
    button(page, "I'll 30%").click()
    shows(page, "I'll you're")


@pytest.mark.parametrize("more, rest", [(" home", "home"), (" mom", "mom"), (" bag", "sack")])
def test_a_pick_outlasts_another_guess_no_guess_and_a_longer_phrase(page, more, rest):
    pick(page, "😀 wen ur")
    type_at(page, 9, more)
    shows(page, f"😀 wen you're {rest}")
    button(page, "you're, changed from ur").click()
    expect(page.get_by_role("dialog")).to_contain_text("Your choice")
    button(page, "Undo").click()
    shows(page, f"😀 wen ur {rest}")


def test_an_undo_outlasts_another_guess(page):
    translate(page, "wen ur", "wen your")
    button(page, "your, changed from ur").click()
    button(page, "Undo").click()
    type_at(page, 6, " bag")
    shows(page, "wen ur sack")


@pytest.mark.parametrize("keys", ["so ", "u ", "ur "])
def test_a_pick_outlasts_typing_right_in_front_of_its_word(page, keys):
    pick(page, "wen ur")
    type_at(page, 4, keys[0])
    shows(page, f"wen {keys[0]}ur")
    page.keyboard.type(keys[1:])
    shows(page, f"wen {keys}you're")


def test_a_pick_follows_the_style(page):
    pick(page, "ur late")
    page.get_by_role("radio", name="Prose").check()
    shows(page, "You're late")
    page.get_by_role("radio", name="Minimal").check()
    shows(page, "you're late")


def test_a_pick_outlasts_a_failed_request_and_a_reload(page):
    pick(page, "wen ur")
    page.route("**/api/normalize", lambda route: route.abort(), times=1)
    type_at(page, 6, "!")
    expect(page.locator("#problem")).to_contain_text("cannot be reached")
    shows(page, "wen you're!")
    page.reload()
    shows(page, "wen you're!")


def test_a_pick_ends_when_its_word_is_edited(page):
    pick(page, "wen ur")
    page.locator("#text").press("End")
    page.keyboard.press("Backspace")
    page.keyboard.type("r")
    shows(page, "wen your")


def test_an_added_mark_stays_undone_until_the_sentence_ends_elsewhere(visit):
    page = visit("/?lang=en")
    translate(page, "pls call me", "Please call me.")
    button(page, "., changed from nothing").click()
    button(page, "Undo").click()
    type_at(page, 4, "pls ")
    shows(page, "Please please call me")
    type_at(page, 15, " tmrw")
    shows(page, "Please please call me tomorrow.")


def punctuating(text, style):
    """An engine that sets off "lol" with commas, and closes the text with a stop."""
    if style != "prose":
        return {}
    edits = edit(text, "u", "you")
    for found in re.finditer(r" ?\blol\b", text):
        reading = ", ha" if found[0] != "lol" else "Ha,"
        span = {"start": found.start(), "end": found.end(), "original": found[0]}
        edits.append(edit("x", "x", reading)[0] | span)
    if (typed := text.rstrip())[-1].isalpha():
        span = {"start": len(typed), "end": len(typed), "original": ""}
        edits.append(edit("x", "x", ".", "?")[0] | span)
    return {"edits": edits}


@pytest.fixture
def prose(visit):
    page = visit("/?lang=en")
    answer_with(page, punctuating)
    return page


@pytest.mark.parametrize(
    ("text", "place", "keys"),
    [
        ("fun lol", 0, "so "),
        ("fun lol", 3, "ny"),
        ("fun lol", 4, "times "),
        ("fun lol", 4, "\n"),
        ("lol fun", 0, "oh "),
    ],
)
def test_an_undo_outlasts_typing_in_the_space_that_its_change_took_in(prose, text, place, keys):
    prose.locator("#text").fill(text)
    prose.get_by_role("button", name="changed from lol").click()
    button(prose, "Undo").click()
    type_at(prose, place, keys)
    shows(prose, f"{text[:place]}{keys}{text[place:]}.")
    expect(prose.get_by_role("button", name="lol, undone")).to_be_visible()


@pytest.mark.parametrize(
    ("keys", "shown"),
    [
        (" tell me", "coming? Tell me."),
        (" u there", "coming? You there."),
        (" lol", "coming? Ha."),
        (" www.a.org", "coming? www.a.org."),
        (" iPhone", "coming? iPhone."),
        ("\nsam: no", "coming?\nsam: no."),
        ("!", "coming!"),
        ("s", "comings."),
    ],
)
def test_a_picked_mark_stays_when_the_message_goes_on(prose, keys, shown):
    translate(prose, "coming", "coming.")
    button(prose, "., changed from nothing").click()
    button(prose, "? 30%").click()
    type_at(prose, 6, keys)
    shows(prose, shown)
    prose.get_by_role("radio", name="Minimal").check()
    shows(prose, f"coming{keys}")
