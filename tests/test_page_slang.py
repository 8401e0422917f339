"""Slang is marked in the translation, and its meanings are listed under it."""

import re

import pytest
from browsing import answer_with, assert_accessible, button, edit, expect, translate

MEANINGS = {"no cap": "honestly", "rizz": "<b>charm</b>"}


def explain(text, style):
    found = re.finditer("|".join(MEANINGS), text)
    spans = [{"start": term.start(), "end": term.end(), "original": term[0]} for term in found]
    glosses = [span | {"meaning": MEANINGS[span["original"]]} for span in spans]
    return {"edits": edit(text, "no", "No"), "glosses": glosses}


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_slang_is_marked_listed_once_and_explained_on_a_click(visit, scheme):
    page = visit(color_scheme=scheme)
    answer_with(page, explain)
    translate(page, "😀 rizz. no cap, such rizz", "😀 rizz. No cap, such rizz")
    assert "".join(page.locator("#output .gloss").all_text_contents()) == "rizzNo caprizz"
    expect(page.locator("#glosses dt")).to_have_text(["rizz", "no cap"])
    expect(page.locator("#glosses dd")).to_have_text(["<b>charm</b>", "honestly"])
    page.locator("#output").get_by_text("cap").click()
    expect(page.get_by_role("dialog")).to_contain_text("no cap: honestly")
    assert_accessible(page)
    translate(page, "hello", "hello")
    expect(page.locator("#glosses")).to_be_hidden()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_servers_own_glosses_are_shown(visit, scripts):
    page = visit(java_script_enabled=scripts)
    page.locator("#text").fill("pls, he has so much rizz")
    if not scripts:
        button(page, "Translate").click()
    expect(page.locator("#output")).to_have_text("please, he has so much rizz")
    expect(page.locator("#output .gloss")).to_have_text(["rizz"])
    expect(page.locator("#glosses dt")).to_have_text(["rizz"])
    expect(page.locator("#glosses dd")).to_contain_text("charm")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_topic_is_a_label_beside_the_meaning(visit, scheme):
    def with_topic(text, style):
        glosses = explain(text, style)["glosses"]
        return {"glosses": [g | {"topic": "sex" * (g["original"] == "rizz")} for g in glosses]}

    page = visit(color_scheme=scheme)
    answer_with(page, with_topic)
    translate(page, "no cap", "no cap")
    expect(page.locator("#about-topics")).to_be_hidden()
    translate(page, "no cap rizz", "no cap rizz")
    expect(page.locator("#glosses dd")).to_have_text(["honestly", "<b>charm</b> sex"])
    expect(page.locator("#about-topics")).to_be_visible()
    page.locator("#output").get_by_text("rizz").click()
    expect(page.locator("#inspector .topic")).to_have_text("sex")
    assert_accessible(page)
