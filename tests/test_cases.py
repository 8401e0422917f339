"""The cases of tests/cases/, which are model-labelled. Known failures must keep failing."""

from pathlib import Path

import pytest

from hybridnorm import normalize


def cases():
    for path in sorted((Path(__file__).parent / "cases").glob("*.tsv")):
        marks = [pytest.mark.xfail] if "fail" in path.stem else []
        for number, line in enumerate(path.read_text("utf-8").splitlines()[1:], 2):
            lang, style, kind, text, expected = line.split("\t")
            yield pytest.param(
                lang, style, text, expected, marks=marks, id=f"{path.stem}-{number}-{kind}"
            )


@pytest.mark.parametrize(("lang", "style", "text", "expected"), list(cases()))
def test_case(lang, style, text, expected):
    assert normalize(text, lang, style) == expected
