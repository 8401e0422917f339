"""A chat that is longer than the panes."""

import pytest
from browsing import PHONE, button, expect

# The first half grows to twice its height in translation, so equal shares would not line up.
LINES = [f"#{n} {'tmrw ' * 8}" if n < 60 else f"#{n} pls" for n in range(120)]


def open_chat(visit, **options):
    page = visit(**options)
    page.locator("#text").fill("\n".join(LINES))
    expect(page.locator("#output")).to_contain_text("#119 please")
    return page


def scroll(page, pane, top):
    page.locator(pane).evaluate("(pane, top) => pane.scrollTop = top", top)
    # Scroll events are sent with the next frame.
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def line_of_translation(page, number):
    return page.locator("#output").get_by_text(str(number), exact=True)


def test_the_panes_show_the_same_lines(visit):
    page = open_chat(visit)
    line_height = page.locator("#text").evaluate("field => field.scrollHeight") / len(LINES)
    for number in (30, 60, 90):
        scroll(page, "#text", (number - 7) * line_height)
        expect(line_of_translation(page, number)).to_be_in_viewport()

    scroll(page, "#text", 0)
    line_of_translation(page, 60).evaluate("word => word.scrollIntoView({block: 'center'})")
    page.wait_for_function("() => document.querySelector('#text').scrollTop > 0")
    top, height = page.locator("#text").evaluate("field => [field.scrollTop, field.clientHeight]")
    assert top < 60 * line_height < top + height


@pytest.mark.parametrize("options", [{}, {"viewport": PHONE}], ids=["desktop", "phone"])
@pytest.mark.parametrize("leader, follower", [("#text", "#output"), ("#output", "#text")])
def test_the_panes_reach_their_ends_together(visit, options, leader, follower):
    page = open_chat(visit, **options)
    scroll(page, leader, 0)
    assert page.locator(follower).evaluate("pane => pane.scrollTop") == 0
    scroll(page, leader, 100_000)
    rest = "pane => pane.scrollHeight - pane.clientHeight - pane.scrollTop"
    assert page.locator(follower).evaluate(rest) <= 1


def test_the_card_follows_its_word_and_closes_when_that_is_out_of_sight(visit):
    page = open_chat(visit)
    scroll(page, "#output", 0)
    word, card = page.locator("#output mark").nth(16), page.locator("#inspector")
    word.click()
    gap = card.bounding_box()["y"] - word.bounding_box()["y"]
    scroll(page, "#output", 40)
    assert card.bounding_box()["y"] - word.bounding_box()["y"] == pytest.approx(gap, abs=1)
    scroll(page, "#output", 1000)
    expect(card).to_be_hidden()
    assert page.locator("#output").evaluate("pane => pane.scrollTop") == 1000


def test_the_translation_is_one_tab_stop_and_arrows_move_within_it(visit):
    page = open_chat(visit)
    marks = page.locator("#output mark")
    page.get_by_role("radio", name="Minimal").press("Tab")
    expect(marks.first).to_be_focused()
    expect(page.locator("#keys")).to_be_visible()
    page.keyboard.press("ArrowRight")
    expect(marks.nth(1)).to_be_focused()
    page.keyboard.press("Tab")
    expect(button(page, "Copy")).to_be_focused()
    page.keyboard.press("Shift+Tab")
    expect(marks.nth(1)).to_be_focused()
    page.keyboard.press("End")
    expect(marks.last).to_be_focused()
    expect(marks.last).to_be_in_viewport()


@pytest.mark.parametrize("card_is_open", [False, True])
def test_the_page_fits_a_phone_that_is_turned_and_turned_back(visit, card_is_open):
    page = open_chat(visit, viewport=PHONE, is_mobile=True)
    page.set_viewport_size({"width": 690, "height": 320})
    scroll(page, "#text", 200)
    if card_is_open:
        page.locator("#output mark").nth(23).click()
    page.set_viewport_size(PHONE)
    page.wait_for_function("width => innerWidth === width", arg=PHONE["width"], timeout=5000)
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]
