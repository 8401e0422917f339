import os
import signal
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest

from hybridnorm import UserError
from hybridnorm.io.output import check_outputs
from hybridnorm.phrasebook.book import Phrasebook

resource = pytest.importorskip("resource", reason="these faults are staged with Unix calls")


@pytest.fixture
def start(tmp_path):
    def run(content, *options, **popen):
        (tmp_path / "in.csv").write_text(content)
        (tmp_path / "out.csv").write_text("old")
        paths = [tmp_path / "in.csv", "-o", tmp_path / "out.csv"]
        command = [sys.executable, "-m", "hybridnorm", "file", *paths, *options]
        return subprocess.Popen(command, **{"stderr": subprocess.PIPE, "text": True, **popen})

    return run


def assert_nothing_written(folder):
    assert sorted(path.name for path in folder.iterdir()) == ["in.csv", "out.csv"]
    assert (folder / "out.csv").read_text() == "old"


def test_closing_count(start, tmp_path):
    process = start("id,Note\n1,= pls\n2,\n3,hello\n", "--column", "note", "--raw")
    closing = f"Changed 1 of 2 messages in column 'Note': {tmp_path / 'out.csv'}\n"
    assert process.communicate()[1] == closing
    assert "1,= pls,= please\n" in (tmp_path / "out.csv").read_text()


@pytest.mark.parametrize("name", ["book.db", "link.db"])
def test_the_output_never_replaces_the_phrasebook(run, tmp_path, name):
    (tmp_path / "a.txt").write_text("pls")
    (tmp_path / "link.db").symlink_to("book.db")
    Phrasebook(tmp_path / "book.db").add("en", "cx", "customer")
    result = run("file", "a.txt", "-o", name, "--phrases", "book.db", cwd=tmp_path)
    assert b"would replace the input book.db" in result.stderr
    assert Phrasebook(tmp_path / "book.db").entries("en")[0].standard == "customer"


@pytest.mark.parametrize("command", ["file", "vocabulary"])
def test_nor_one_that_was_not_named(run, tmp_path, command):
    (tmp_path / "a.txt").write_text("pls")
    Phrasebook(tmp_path / "book.db").add("en", "cx", "customer")
    result = run(command, "a.txt", "-o", "book.db", cwd=tmp_path)
    assert b"book.db is a phrasebook" in result.stderr
    assert Phrasebook(tmp_path / "book.db").entries("en")[0].standard == "customer"


def test_the_output_never_replaces_a_file_of_an_input_folder(tmp_path):
    (manifest := tmp_path / "model.json").touch()
    check_outputs([tmp_path / "new.csv"], [tmp_path])
    with pytest.raises(UserError, match="would replace the input"):
        check_outputs([manifest], [tmp_path])


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGHUP])
def test_the_server_ends_cleanly(tmp_path, stop):
    command = [sys.executable, "-m", "hybridnorm", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as server:
        urlopen(server.stdout.readline().split()[-1] + "/health").close()
        server.send_signal(stop)
        assert server.wait(timeout=60) == 0


def test_progress_bar_on_a_terminal(start):
    import termios

    screen, terminal = os.openpty()
    termios.tcsetwinsize(terminal, (24, 80))
    assert start("text\npls\n", stderr=terminal).wait() == 0
    assert b"0% |" in os.read(screen, 10_000)
    os.close(screen)
    os.close(terminal)


def test_full_disk(start, tmp_path):
    start("text\npls\n").communicate()  # a checkout compiles its model on the first run

    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000))

    process = start("text\n" + "pls\n" * 5000, preexec_fn=limit)
    (message,) = process.communicate()[1].splitlines()
    assert process.returncode == 1
    assert "File too large" in message and "out.csv" in message
    assert_nothing_written(tmp_path)


@pytest.fixture
def busy(start, tmp_path):
    """Starts a long run, and waits until it has written something."""

    def run(jobs):
        rows = "text\n" + "pls call\n" * 2_000_000
        process = start(rows, "--jobs", jobs, start_new_session=True)
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob("*.part")):
            time.sleep(0.02)
        return process

    return run


@pytest.mark.parametrize("jobs", ["1", "2"])
@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("send", [os.killpg, os.kill])  # a terminal signals the whole group
def test_interruption(busy, tmp_path, jobs, stop, send):
    process = busy(jobs)
    send(process.pid, stop)
    # Workers share the pipe, so this also waits for them to end.
    assert process.communicate(timeout=60)[1].strip() == "Aborted!"
    assert_nothing_written(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="finds the worker in /proc")
def test_killed_worker(busy, tmp_path):
    process = busy("2")
    with open(f"/proc/{process.pid}/task/{process.pid}/children") as children:
        os.kill(int(children.read().split()[-1]), signal.SIGKILL)
    assert process.communicate(timeout=60)[1].startswith("Error: a worker was killed")
    assert_nothing_written(tmp_path)


def test_closed_pipe_loses_nothing(start, tmp_path):
    process = start("text\npls\n")
    process.stderr.close()
    process.wait()
    assert (tmp_path / "out.csv").read_text() == "text,text_normalized\npls,please\n"
