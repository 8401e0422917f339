import pytest

from hybridnorm import UserError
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
