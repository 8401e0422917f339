"""The page chooses the language by itself, unless the visitor or the server's options do."""

import shutil
from pathlib import Path

import pytest
from browsing import answer_with, assert_accessible, button, expect, translate

FRENCH = "slt, je suis en retard"
FOREIGN = "ik weet niet of ik morgen kan komen"
MODEL = Path(__file__).parent / "fixtures" / "model-1.0"


def enter(page, text, scripts):
    page.locator("#text").fill(text)
    if not scripts:
        button(page, "Translate").click()


@pytest.mark.parametrize("scripts", [True, False])
def test_the_language_is_detected_and_named(visit, scripts):
    page = visit("/?style=minimal", java_script_enabled=scripts)
    enter(page, FRENCH, scripts)
    expect(page.locator("#output")).to_have_text("salut, je suis en retard")
    expect(page.locator("#detected")).to_have_text("Detected: Français")
    expect(page.locator("#output")).to_have_attribute("lang", "fr")
    enter(page, "pls call me tmrw", scripts)
    expect(page.locator("#output")).to_have_text("please call me tomorrow")
    expect(page.locator("#detected")).to_have_text("Detected: English")


@pytest.mark.parametrize("scripts", [True, False])
def test_another_language_is_left_as_typed_and_the_page_says_so(visit, scripts):
    page = visit("/", java_script_enabled=scripts)
    enter(page, FOREIGN, scripts)
    expect(page.get_by_text("The language was not recognised")).to_be_visible()
    expect(page.locator("#output")).to_have_text(FOREIGN)
    if scripts:
        assert_accessible(page)
    enter(page, "12:30 👍", scripts)
    expect(page.locator("#output")).to_contain_text("12:30 👍")
    expect(page.locator("#undetected")).to_be_hidden()


def test_half_a_word_changes_the_language_only_after_a_pause(visit):
    page = visit("/?style=minimal")
    guesses = {"j": "en", "je s": None, "je su": "id", "je suis x": "en"}
    answer_with(page, lambda text, style: {"lang": guesses.get(text, "fr")})
    # Time passes only when the test says so.
    page.clock.install(time=0)
    page.clock.pause_at(1)

    def press(key):
        with page.expect_request_finished():
            page.keyboard.press(key)
            page.clock.run_for(200)
        page.wait_for_timeout(50)
        page.clock.run_for(200)
        assert page.locator("#undetected").is_hidden()
        return page.locator("#detected").text_content()

    page.locator("#text").focus()
    assert list(map(press, "je suis x")) == ["", "", *["Detected: Français"] * 7]
    expect(page.locator("#copy")).to_be_disabled()
    page.clock.run_for(1000)
    expect(page.locator("#detected")).to_have_text("Detected: English")
    expect(page.locator("#output")).to_have_text("je suis x")


def test_a_chosen_language_overrules_detection_and_outlasts_a_reload(visit):
    page = visit("/?style=minimal")
    translate(page, FRENCH, "salut, je suis en retard")
    page.get_by_label("Language", exact=True).select_option("en")
    page.reload()
    expect(page.locator("#output[aria-busy=false]")).to_have_attribute("lang", "en")
    expect(page.locator("#detected")).to_be_empty()


def test_a_suggestion_takes_the_detected_language_or_asks_for_one(visit):
    page = visit("/?style=minimal")
    translate(page, FRENCH, "salut, je suis en retard")
    button(page, "Suggest a correction").click()
    expect(page.locator("dialog select")).to_have_value("fr")
    button(page, "Cancel").click()

    translate(page, FOREIGN, FOREIGN)
    button(page, "Suggest a correction").click()
    page.locator("dialog [name=sms]").fill("zzq")
    button(page, "Send").click()
    expect(page.locator("dialog select:invalid")).to_be_focused()
    page.locator("dialog select").select_option("id")
    with page.expect_response("**/api/suggest") as sent:
        button(page, "Send").click()
    assert sent.value.request.post_data_json["lang"] == "id"
    expect(page.locator("#toast")).to_have_text(sent.value.json()["message"])


def test_every_example_for_detection_is_recognised(visit):
    page = visit("/")
    chips = page.locator(".examples:visible button").all()
    for chip, lang in zip(chips, ["en", "en", "fr", "id", "th"], strict=True):
        chip.click()
        expect(page.locator("#output[aria-busy=false]")).to_have_attribute("lang", lang)


def test_a_file_of_mixed_languages_is_read_message_by_message(visit):
    page = visit("/?style=minimal")
    page.get_by_text("Translate a whole file").click()
    lines = f"{FRENCH}\npls call me\n{FOREIGN}\n"
    file = {"name": "mixed.txt", "mimeType": "text/plain", "buffer": lines.encode()}
    page.locator("[type=file]").set_input_files(file)
    with page.expect_download() as download:
        button(page, "Translate and download").click()
    expected = f"salut, je suis en retard\nplease call me\n{FOREIGN}\n"
    assert download.value.path().read_text() == expected
    button(page, "slt → salut ×1").click()
    expect(page.locator("dialog select")).to_have_value("fr")


def test_the_page_opens_in_the_servers_language(visit, serve):
    page = visit("/", server=serve("--lang", "fr"))
    expect(page.get_by_label("Language", exact=True)).to_have_value("fr")
    expect(page.locator("#upload [name=lang]")).to_have_value("fr")


def test_a_trained_model_is_used_and_detection_is_not_offered(visit, serve, tmp_path):
    page = visit("/", server=serve("--model", shutil.copytree(MODEL, tmp_path / "model")))
    expect(page.get_by_label("Language", exact=True)).to_have_value("zz")
    expect(page.locator("option[value=auto]")).to_have_count(0)
