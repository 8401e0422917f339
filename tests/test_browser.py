"""The page in headless Chromium, against the real `hybridnorm serve`."""

from urllib.parse import urlsplit

import pytest
from browsing import PHONE, assert_accessible, button, expect, translate


def test_serve_listens_on_loopback_and_names_a_port_in_use(address, run, tmp_path):
    assert urlsplit(address).hostname == "127.0.0.1"
    port = str(urlsplit(address).port)
    second = run("serve", "--port", port, "--db", tmp_path / "phrasebook.db", timeout=60)
    assert second.returncode == 1 and second.stderr.startswith(b"Error: cannot listen")


def test_the_translation_follows_typing_the_pickers_and_the_examples(visit):
    page = visit("/")
    page.get_by_label("Message", exact=True).press_sequentially("wt did u sy")
    expect(page.locator("#output")).to_have_text("What did you say?")
    page.get_by_role("radio", name="Minimal").check()
    expect(page.locator("#output")).to_have_text("what did you say")
    page.get_by_label("Language", exact=True).select_option("id")
    button(page, "karna ujan dri pagi").click()
    expect(page.locator("#output")).to_have_text("karena hujan dari pagi")
    button(page, "Clear").click()
    expect(page.locator("#output")).to_be_empty()


def test_marks_stay_right_after_emoji_and_markup_stays_text(visit):
    page = visit()
    translate(page, "👨‍👩‍👧 <img src=x> pls 👍🏽 tmrw", "👨‍👩‍👧 <img src=x> please 👍🏽 tomorrow")
    expect(page.locator("#output mark")).to_have_text(["please", "tomorrow"])


def test_a_suggestion_goes_from_the_page_through_review_to_the_output(visit, secret):
    page = visit()
    translate(page, "a zqx", "a zqx")
    page.locator("#output").get_by_text("zqx").click()
    button(page.get_by_role("dialog"), "Suggest a correction").click()
    expect(page.locator("dialog [name=standard]")).to_be_focused()
    page.keyboard.type("customer\n")
    expect(page.locator("#toast")).to_contain_text("waiting for review")

    review = visit("/review")
    review.get_by_label("secret").fill(secret)
    button(review, "Sign in").click()
    button(review, "Approve zqx").click()
    expect(button(review, "Undo zqx")).to_be_visible()
    translate(page, "the zqx", "the customer")
    button(review, "Undo zqx").click()
    expect(button(review, "Approve zqx")).to_be_visible()
    translate(page, "a zqx", "a zqx")


def test_a_selected_phrase_is_suggested_as_it_was_typed(visit):
    page = visit()
    translate(page, "😀 pls call tmrw", "😀 please call tomorrow")
    first, last = page.locator("#output mark").all()
    first.drag_to(last, target_position={"x": 2, "y": 10})
    button(page, "Suggest a correction").click()
    expect(page.locator("dialog [name=sms]")).to_have_value("pls call")
    button(page, "Cancel").click()
    page.locator("#text").press("End")
    for _ in "tmrw":
        page.keyboard.press("Shift+ArrowLeft")
    button(page, "Suggest a correction").press("Enter")
    expect(page.locator("dialog [name=sms]")).to_have_value("tmrw")


def test_the_form_works_without_javascript(visit):
    page = visit("/", java_script_enabled=False)
    page.get_by_label("Message", exact=True).fill("\nwt did u sy")
    button(page, "Translate").click()
    expect(page.locator("#output")).to_have_text("What did you say?")
    page.locator("summary", has_text="Suggest a correction").click()
    page.locator("details [name=sms]").fill("zzq")
    button(page, "Send").click()
    expect(page.get_by_text("waiting for review")).to_be_visible()
    expect(page.locator("#text")).to_have_value("\nwt did u sy")


def test_everything_fits_a_small_phone(visit):
    page = visit(viewport=PHONE)
    translate(page, f"{'7' * 200} call me tmrw", f"{'7' * 200} call me tomorrow")
    page.get_by_text("Translate a whole file").click()
    button(page, "tomorrow, changed from tmrw").click()
    assert page.evaluate("document.documentElement.scrollWidth") <= 320


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_the_page_is_accessible(visit, scheme):
    page = visit(color_scheme=scheme)
    translate(page, "pls call tmrw", "please call tomorrow")
    page.get_by_text("Translate a whole file").click()
    button(page, "tomorrow, changed from tmrw").click()
    assert_accessible(page)
    button(page.get_by_role("dialog"), "Suggest a correction").click()
    assert_accessible(page)


@pytest.mark.parametrize(
    ("query", "lang", "shown"),
    [
        ("style=foo&lang=foo", "auto", "Please call me."),
        ("style=&lang=", "auto", "Please call me."),
        ("style=minimal&lang=en-US", "en", "please call me"),
    ],
)
def test_an_address_may_have_a_locale_tag_or_a_mistake(visit, query, lang, shown):
    page = visit(f"/?{query}")
    expect(page.get_by_label("Language", exact=True)).to_have_value(lang)
    translate(page, "pls call me", shown)
