import sys
from importlib import import_module

import pytest
from click.testing import CliRunner

from hybridnorm import UserError
from hybridnorm.cli import main, normalize
from hybridnorm.errors import import_extra


def test_an_installed_library_is_imported():
    assert import_extra("json.decoder", "train").__name__ == "json.decoder"


@pytest.mark.parametrize("caught", [UserError, ImportError])
def test_a_missing_library_names_the_install_command(caught):
    with pytest.raises(caught, match=r'absent is not installed: pip install "hybridnorm\[spark\]"'):
        import_extra("absent.part", "spark")


@pytest.mark.parametrize(
    ("code", "cause"),
    [
        ("import its_dependency", "No module named 'its_dependency'"),
        ("raise ValueError('numpy.dtype size changed')", "numpy.dtype size changed"),
    ],
)
def test_a_broken_library_shows_its_own_error(code, cause, tmp_path, monkeypatch):
    (tmp_path / "broken.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    with pytest.raises(Exception, match=cause) as raised:
        import_extra("broken", "spark")
    assert not isinstance(raised.value, UserError)


@pytest.mark.parametrize(("library", "extra"), [("scipy", "train"), ("pyarrow", "parquet")])
def test_any_command_names_the_extra_of_a_library_that_it_lacks(library, extra, monkeypatch):
    monkeypatch.setattr(normalize.command, "callback", lambda **_: import_module(library))
    monkeypatch.setitem(sys.modules, library, None)
    result = CliRunner().invoke(main, ["normalize"], catch_exceptions=False)
    hint = f'Error: {library} is not installed: pip install "hybridnorm[{extra}]"\n'
    assert (result.stderr, result.exit_code) == (hint, 1)


def test_a_missing_library_of_no_extra_shows_its_own_error(monkeypatch):
    monkeypatch.setattr(normalize.command, "callback", lambda **_: import_module("absent"))
    with pytest.raises(ModuleNotFoundError, match="absent"):
        CliRunner().invoke(main, ["normalize"], catch_exceptions=False)
