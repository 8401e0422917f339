"""hybridnorm beside the baseline, each in a fresh process, on text that training never read.

python benchmarks/speed.py CORPORA [messages | bulk | start | modes]...
"""

import json
import random
import resource
import statistics
import subprocess
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from tempfile import TemporaryDirectory

HERE = Path(__file__).parent
MESSAGES, MILLION, ROUNDS = 5000, 1_000_000, 3


def child(system, path, table):
    """Time one system on the lines of a file. Start-up is timed elsewhere, and left out here."""
    if system == "baseline":
        from baseline import Baseline

        call = Baseline(table).normalize
    else:
        from hybridnorm import Normalizer

        options = json.loads(system)
        method = options.pop("method", "normalize")
        normalizer = Normalizer(**options)
        call = getattr(normalizer, method if method != "pipe" else "normalize")
    call("wt did u sy tranfsre")
    times = []
    with open(path, encoding="utf-8") as file:
        lines = map(str.rstrip, file)
        start = time.perf_counter()
        if system != "baseline" and method == "pipe":
            for _ in normalizer.pipe(lines, jobs=int(table)):
                pass
        else:
            for line in lines:
                before = time.perf_counter()
                call(line)
                if len(times) < MESSAGES:
                    times.append(time.perf_counter() - before)
        seconds = time.perf_counter() - start
    p99 = statistics.quantiles(times, n=100)[-1] if times else 0
    status = Path("/proc/self/status").read_text() if sys.platform == "linux" else ""
    # On Linux, getrusage would report the parent's peak if that is higher.
    peak = status.partition("VmHWM:")[2].split()[:1] or [resource.getrusage(0).ru_maxrss / 1024]
    print(json.dumps([seconds, 1000 * p99, float(peak[0]) / 1024]))


def timed(system, path, extra, rounds=ROUNDS):
    """Median seconds, 99th percentile in ms, and peak MB."""
    name = system if system == "baseline" else json.dumps(system)
    command = [sys.executable, __file__, "child", name, str(path), str(extra)]
    runs = [json.loads(subprocess.check_output(command)) for _ in range(rounds)]
    return medians(runs)


def medians(runs):
    return [statistics.median(column) for column in zip(*runs, strict=True)]


def wall(*command):
    start = time.perf_counter()
    subprocess.run([sys.executable, *map(str, command)], check=True, capture_output=True)
    return time.perf_counter() - start


def write_baseline_table(corpora, folder, pattern="*.train.norm"):
    """Each word's commonest label in these English files: by default, the token files."""
    from hybridnorm import Normalizer
    from hybridnorm.training.labelled import read_messages

    counts = defaultdict(Counter)
    for path in sorted(corpora.glob(f"en/labelled/{pattern}")):
        for message in read_messages(path, Normalizer().tokenizer):
            for i, key in enumerate(message.keys):
                if label := message.label(i, i + 1):
                    counts[key][label] += 1
    table = folder / "table.json"
    table.write_text(json.dumps({raw: max(c, key=c.get) for raw, c in counts.items()}))
    return table


class Bench:
    def __init__(self, corpora, scratch):
        self.corpora, self.scratch = corpora, scratch
        self.table = write_baseline_table(corpora, scratch)

    def write(self, name, lines):
        path = self.scratch / f"{name}.txt"
        path.write_text("".join(line + "\n" for line in lines), encoding="utf-8")
        return path, sum(len(line.split()) for line in lines)

    def unseen(self, lang, pattern="*"):
        from hybridnorm.training.corpus import lines_for

        paths = sorted(self.corpora.glob(f"{lang}/noisy/{pattern}.txt*"))
        lines = [line for path in paths for line in lines_for(path, "measuring")]
        random.Random(0).shuffle(lines)
        return lines

    def labelled(self):
        from hybridnorm.io.pairs import read_pairs

        paths = sorted(self.corpora.glob("en/labelled/*.[dt]e[vs]*.[nt][os][rv]*"))
        messages = (rows for path in paths for rows in read_pairs(path).messages)
        return [" ".join(raw for raw, _ in rows) for rows in messages]

    def texts(self):
        texts = {name: self.unseen("en", name)[:MESSAGES] for name in ("sms", "tweets", "chat")}
        texts["dev and test files"] = self.labelled()
        texts["all four"] = [line for lines in texts.values() for line in lines[:1300]]
        return texts

    def messages(self):
        for name, lines in self.texts().items():
            path, words = self.write("messages", lines)
            systems = ("baseline", self.table), ({}, 1), ({"method": "pipe"}, 1)
            # In turns, since the machine's pace drifts from one minute to the next.
            turns = [[timed(s, path, extra, 1) for s, extra in systems] for _ in range(ROUNDS)]
            theirs, ours, piped = map(medians, zip(*turns, strict=True))
            print(
                f"{name}, {len(lines)} messages: {words / ours[0]:,.0f} words/s against "
                f"{words / theirs[0]:,.0f}, {theirs[0] / ours[0]:.2f}x; p99 {ours[1]:.2f} ms "
                f"against {theirs[1]:.2f}; {ours[2]:.0f} MB against {theirs[2]:.0f}; "
                f"pipe {theirs[0] / piped[0]:.2f}x"
            )

    def bulk(self):
        from hybridnorm.training.corpus import read_lines

        # No corpus has a million unread lines, so these are distinct but mostly counted ones.
        paths = sorted(self.corpora.glob("en/noisy/*.txt*"))
        lines = [line for path in paths for line in read_lines(path)]
        lines = random.Random(0).sample(lines, MILLION)
        path, words = self.write("bulk", lines)
        theirs = timed("baseline", path, self.table, 1)[0]
        print(f"a million messages: baseline {words / theirs:,.0f} words/s")
        for jobs in (1, 2):
            seconds, _, peak = timed({"method": "pipe"}, path, jobs, 1)
            print(f"pipe, jobs={jobs}: {theirs / seconds:.2f}x, {peak:.0f} MB")
            out = self.scratch / f"out{jobs}.txt"
            seconds = wall("-m", "hybridnorm", "file", path, "-o", out, "--jobs", jobs)
            print(f"file, --jobs {jobs}: {theirs / seconds:.2f}x")

    def start(self):
        for text in ("wt did u sy", "my tranfsre is stil pending"):
            theirs = min(wall(HERE / "baseline.py", self.table, text) for _ in range(ROUNDS))
            ours = min(wall("-m", "hybridnorm", "normalize", text) for _ in range(ROUNDS))
            print(f"start, {text!r}: {ours:.2f} s against {theirs:.2f}, {theirs / ours:.1f}x")

    def modes(self):
        from hybridnorm.phrasebook.book import Phrasebook
        from hybridnorm.phrasebook.entries import Entry

        book = self.scratch / "book.db"
        firsts = sorted(filter(str.isalpha, json.loads(self.table.read_text())))
        entries = [Entry(f"{firsts[n % len(firsts)]} zq{n}", f"entry {n}") for n in range(100_000)]
        Phrasebook(book).add_all("en", entries, "benchmark")
        chance = random.Random(0)
        syllables = [c + v for c in "bcdfgklmnprstvz" for v in "aeiou"]
        made_up = ("".join(chance.choices(syllables, k=chance.randint(3, 5))) for _ in entries)
        terms, _ = self.write("terms", list(made_up))
        modes = {
            "English": {},
            "prose": {"style": "prose"},
            "explain": {"method": "explain"},
            "100,000 phrases": {"phrases": str(book)},
            "100,000 terms": {"vocabulary": str(terms)},
            "auto": {"lang": "auto"},
            **{lang: {"lang": lang} for lang in ("fr", "id", "th")},
        }
        plain = 0
        for name, options in modes.items():
            lang = options.get("lang", "en").replace("auto", "en")
            lines = self.unseen(lang, "tweets" if lang == "en" else "*")[:MESSAGES]
            # By character, since Thai has no spaces to count words by.
            rate = sum(map(len, lines)) / timed(options, self.write("mode", lines)[0], 1)[0]
            plain = plain or rate
            print(f"{name}: {rate:,.0f} characters/s, {plain / rate:.2f}x the time of English")


if __name__ == "__main__":
    if sys.argv[1] == "child":
        child(*sys.argv[2:])
    else:
        with TemporaryDirectory() as scratch:
            bench = Bench(Path(sys.argv[1]), Path(scratch))
            for part in sys.argv[2:] or ("messages", "start", "modes", "bulk"):
                getattr(bench, part)()
