import json
import re
import signal
import subprocess
import sys
from pathlib import Path

import click
import pytest
from click.testing import CliRunner

from hybridnorm import __version__
from hybridnorm.cli import main
from hybridnorm.cli.explain import reasons
from hybridnorm.text.edits import Edit, Gloss, Result, Suggestion

ROOT = Path(__file__).parents[1]
unix = pytest.mark.skipif(sys.platform != "linux", reason="the fault is staged with Linux calls")


@pytest.mark.parametrize(
    "arguments, expected",
    [
        (["--version"], f"hybridnorm, version {__version__}"),
        (["normalize", "wt", "did", "u", "sy"], "what did you say"),
        (["normalize", "wt did u sy", "--style", "prose"], "What did you say?"),
        (["normalize", "--lang", "fr", "merci bcp"], "merci beaucoup"),
        (["normalize", "--keep", "pls", "--keep", "thx", "pls thx tmrw"], "pls thx tomorrow"),
        (["normalize", "-l", "fr_FR", "merci bcp"], "merci beaucoup"),
        (["normalize", "pls", "-", "thx"], "please - thanks"),
        (["normalize", ""], ""),
    ],
)
def test_output(arguments, expected):
    assert CliRunner().invoke(main, arguments).output == expected + "\n"


def test_a_dash_is_standard_input(run):
    assert run("normalize", "-", input=b"pls\nthx\n").stdout == b"please\nthanks\n"
    assert run("explain", "-", input=b"pls call\n").stdout.startswith(b"Please call.\n")


def explain(*arguments):
    return CliRunner().invoke(main, ["explain", *arguments]).output.splitlines()


def test_explain_gives_the_prose_reading_then_the_changes_and_the_slang():
    reading, change, gloss = explain("he has no rizz tmrw")
    assert reading == "He has no rizz tomorrow."
    assert re.fullmatch(r"  tmrw -> tomorrow \(\d+%\)", change)
    assert gloss.startswith("  rizz: charm")
    assert explain("pls call", "--style", "minimal")[0] == "please call"


def test_explain_says_when_the_language_is_none_of_ours():
    text = "Wo ist der Bahnhof bitte, ich habe mich verlaufen"
    assert explain("-l", "auto", text) == [text, "  left as typed: it is in none of our languages"]


def test_explain_refuses_another_encoding(run):
    done = run("explain", input="résumé".encode("cp1252"))
    assert (done.stdout, done.returncode) == (b"", 1) and b"not UTF-8" in done.stderr


def test_reasons_give_alternatives_doubts_topics_and_unknown_words():
    edit = Edit(0, 2, "ur", "your", "direct", 0.7, (Suggestion("you're", 0.25),))
    doubt = Edit(3, 6, "wen", "wen", "direct", 0.6, (Suggestion("when", 0.4),))
    gloss = Gloss(7, 11, "zaza", "cannabis", "drugs")
    assert list(reasons(Result("", [edit], [doubt], "en", [gloss], ["zqx"]))) == [
        "ur -> your (70%), or you're (25%)",
        "wen: left as typed, but may be when (40%)",
        "zaza: cannabis [drugs]",
        "zqx: not a word that we know",
    ]


def test_standard_input_is_utf8_in_any_locale_and_keeps_its_line_ends(run):
    locale = {"LC_ALL": "C", "PYTHONIOENCODING": "cp1252"}
    done = run("normalize", input="pls 😀\r\n\nthx\rtmrw".encode(), env=locale)
    assert (done.stdout.decode(), done.returncode) == ("please 😀\r\n\nthanks\rtomorrow", 0)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-be"])
def test_lines_in_another_encoding_are_copied_and_reported(run, encoding):
    other = "your naïve résumé".encode(encoding)
    done = run("normalize", input=b"pls\n" + other + b"\nthx\n")
    assert done.stdout == b"please\n" + other + b"\nthanks\n"
    assert done.returncode == 1 and done.stderr.startswith(b"Error: line 2 is not UTF-8")


def test_a_json_line_for_each_line(run):
    first, second = map(
        json.loads, run("normalize", "--json", input=b"\nok pls").stdout.splitlines()
    )
    assert first == {"text": "", "edits": [], "doubts": [], "lang": "en", "glosses": []}
    assert second["text"] == "ok please"
    fields = ["start", "end", "original", "replacement", "stage", "confidence", "alternatives"]
    assert list(second["edits"][0]) == fields


@pytest.mark.parametrize(
    "line, cause",
    [
        ("translate", "No such command"),
        ("normalize hi --lang english", "choose from en, fr, id, th"),
        ("normalize hi --style formal", "'minimal', 'prose'"),
        ("normalize hi --threshold 50", "from 0 to 1"),
        ("normalize hi --phrases missing.tsv", "missing.tsv"),
        ("normalize hi --phrases missing.db", "missing.db"),
        ("normalize hi --phrases .", "."),
        ("normalize hi --phrases junk.bin", "junk.bin"),
        ("normalize hi --model .", "not a model"),
        ("normalize hi --model junk.bin", "not a model"),
        ("file missing.csv -o out.csv", "no file missing.csv"),
        ("file empty.txt -o missing/out.txt", "no folder missing"),
        ("evaluate missing.tsv", "does not exist"),
        ("evaluate junk.bin", "junk.bin"),
        ("evaluate empty.txt", "holds no messages"),
        ("train empty.txt --lang English --out model", "language code"),
        ("train empty.txt --lang en --out .", "holds other files"),
        ("train empty.txt --lang en --out model", "holds no messages"),
        ("serve --db junk.bin", "junk.bin"),
        ("phrases list", "phrasebook.db"),
    ],
)
def test_a_mistake_gets_a_message_and_writes_nothing(line, cause, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("junk.bin").write_bytes(bytes(range(256)) * 8)
    Path("empty.txt").touch()
    result = CliRunner().invoke(main, line, catch_exceptions=False)
    assert result.exit_code and cause in result.stderr.partition("Error: ")[2]
    assert sorted(path.name for path in tmp_path.iterdir()) == ["empty.txt", "junk.bin"]


@pytest.fixture
def talking():
    """A process that has answered one line, as it must before the next arrives."""
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [sys.executable, "-m", "hybridnorm", "normalize"]
    with subprocess.Popen(command, bufsize=0, **pipes) as process:
        process.stdin.write(b"pls\n")
        assert process.stdout.readline() == b"please\n"
        yield process


@unix
def test_closed_pipe(talking):
    talking.stdout.close()
    talking.stdin.write(b"thx\n")
    assert talking.stderr.read() == b""


@unix
def test_ctrl_c(talking):
    talking.send_signal(signal.SIGINT)
    assert (talking.stderr.read().strip(), talking.wait()) == (b"Aborted!", 1)


@unix
def test_full_disk(run):
    with open("/dev/full", "wb") as full:
        done = run("normalize", "pls", stdout=full)
    assert done.stderr == b"Error: [Errno 28] No space left on device\n"
    assert done.returncode == 1


def commands(group, prefix=""):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from commands(command, f"{name} ")
        else:
            yield pytest.param(prefix + name, command, id=prefix + name)


@pytest.mark.parametrize("name, command", list(commands(main)))
def test_every_command_and_option_is_documented(name, command):
    pages = [path.read_text("utf-8") for path in [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")]]
    assert command.help
    assert any(re.search(rf"(hybridnorm |`){name}\b", page) for page in pages)
    options = [p.opts for p in command.params if isinstance(p, click.Option)]
    assert [o for o in options if not any(spelling in "".join(pages) for spelling in o)] == []


@pytest.mark.parametrize("name, command", list(commands(main)))
def test_short_options(name, command):
    short, long = (CliRunner().invoke(main, f"{name} {flag}").output for flag in ("-h", "--help"))
    assert short == long and short.startswith("Usage:")
    if any(option.name == "lang" for option in command.params):
        assert "-l, --lang" in short
