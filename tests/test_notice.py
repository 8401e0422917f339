import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_licence_texts_are_those_that_the_notice_names():
    named = re.findall(r"licenses/([\w.-]+\.txt)", (ROOT / "NOTICE").read_text("utf-8"))
    assert set(named) == {path.name for path in (ROOT / "licenses").iterdir()}
