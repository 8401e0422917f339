"""What the browser tests share. A test file that imports this is skipped without a browser.

The fixtures `serve`, `address` and `visit` are in conftest.py.
"""

import os
import re
import shutil
from importlib.util import find_spec

import pytest

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "chrome"))), None)
INSTALLED = CHROMIUM and find_spec("playwright") and find_spec("axe_playwright_python")
if not INSTALLED and os.environ.get("CI") != "true":
    pytest.skip("needs playwright, axe-playwright-python and chromium", allow_module_level=True)

from axe_playwright_python.sync_playwright import Axe  # noqa: E402
from playwright.sync_api import expect  # noqa: E402

# The first use of a language loads its model, which is slow on a busy machine.
expect.set_options(timeout=30_000)

PHONE = {"width": 320, "height": 640}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def translate(page, text, expected):
    page.get_by_label("Message", exact=True).fill(text)
    expect(page.locator("#output")).to_have_text(expected)


def edit(text, original, replacement, *others):
    """An edit of the last `original` in the text, as the API gives it; none if it is absent."""
    found = list(re.finditer(rf"(?<!\w){re.escape(original)}(?!\w)", text))
    if not found:
        return []
    span = {"start": found[-1].start(), "end": found[-1].end(), "original": original}
    alternatives = [{"text": other, "confidence": 0.3} for other in others]
    facts = {"stage": "suggestion", "confidence": 0.6, "alternatives": alternatives}
    return [{**span, "replacement": replacement, **facts}]


def answer_with(page, answer):
    """Stands in for the engine, whose guesses change with each training.

    `answer` takes the request's text and style, and gives the fields that are not empty.
    """

    def respond(route):
        asked = route.request.post_data_json
        empty = {"edits": [], "doubts": [], "glosses": [], "lang": "en"}
        route.fulfill(json=empty | answer(asked["text"], asked["style"]))

    page.route("**/api/normalize", respond)


def assert_accessible(page):
    """Checks the page as it is now with axe-core, which needs JavaScript to be on."""
    # Preloading fetches the style sheets again, from where the page's policy may forbid it.
    results = Axe().run(page, options={"resultTypes": ["violations"], "preload": False})
    assert not results.violations_count, results.generate_report()
