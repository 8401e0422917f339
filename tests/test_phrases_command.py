import re
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

from hybridnorm.cli import main
from hybridnorm.paths import RULES
from hybridnorm.phrasebook.book import Phrasebook
from hybridnorm.phrasebook.entries import Entry


@pytest.fixture
def phrases(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments, status=0, typed=None):
        result = CliRunner().invoke(main, ["phrases", *arguments], typed, catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result.output

    return run


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")
    return name


def test_add_list_remove(phrases):
    assert "no phrasebook at phrasebook.db" in phrases("list", status=1)
    phrases("add", "cx", "client")
    assert "in place of cx -> client" in phrases("add", "cx", "customer", "--by", "support")
    phrases("add", "stp", "--keep", "--lang", "fr")
    assert re.fullmatch(
        r"en\tcx\tcustomer\tsafe\tsupport\t20\S+Z\n", phrases("list", "--lang", "en")
    )
    phrases("remove", "CX")
    assert "no entry for 'cx' in en" in phrases("remove", "cx", status=1)
    assert phrases("list").startswith("fr\tstp\t\tkeep")
    assert "either STANDARD or --keep" in phrases("add", "cx", status=2)
    for arguments in (["add", "a", "b"], ["list"], ["export"]):
        assert "language must be a code" in phrases(*arguments, "--lang", "English", status=1)


def test_a_locale_tag_gives_its_language_unless_the_book_has_that_code(phrases):
    Phrasebook().add("fr-CA", "pcq", "parce que")
    phrases("add", "cx", "customer", "-l", "en-US")
    phrases("add", "tk", "en tout cas", "-l", "fr-CA")
    assert [record["lang"] for record in Phrasebook().records()] == ["en", "fr-CA", "fr-CA"]


@pytest.mark.parametrize(
    ("arguments", "file", "row"),
    [
        (["TMRW"], "en/direct.tsv", "tomorrow (safe)"),
        (["2", "gether"], "en/phrases.tsv", "together (safe)"),
        (["rizz"], "en/glosses.tsv", "rizz: charm"),
        (["mg"], "en/units.txt", "mg"),
        (["from"], "en/confusions.txt", "form, from"),
        (["bcp", "-l", "fr"], "fr/direct.tsv", "beaucoup"),
    ],
)
def test_show_names_the_file_and_line(phrases, arguments, file, row):
    found = re.search(
        rf"^rules/{file}, line (\d+): {re.escape(row)}", phrases("show", *arguments), re.M
    )
    line = (RULES / file).read_text("utf-8").splitlines()[int(found[1]) - 1]
    assert arguments[0].lower() in line


def test_show_says_what_happens_with_your_own_entries(phrases):
    assert phrases("show", "zqxj").startswith("No table has 'zqxj'\nThe message 'zqxj' stays\n")
    assert "The message 'tmrw' gives 'tomorrow'" in phrases("show", "tmrw")
    assert not Path("phrasebook.db").exists()
    phrases("add", "tmrw", "--keep")
    own, shipped, outcome = phrases("show", "tmrw").splitlines()
    assert (own, outcome) == ("phrasebook.db: tmrw (keep)", "The message 'tmrw' stays")
    assert shipped.startswith("rules/en/direct.tsv")
    assert "no phrasebook at other.db" in phrases("show", "tmrw", "--db", "other.db", status=1)


@pytest.mark.parametrize(
    "path", sorted(RULES.glob("*/*.tsv")), ids=lambda p: str(p.relative_to(RULES))
)
def test_every_shipped_table_has_a_column_for_examples(path):
    if path.name != "glosses.tsv":
        assert path.read_text("utf-8").startswith("sms\tstandard\tuse\texample\n")


def test_import_is_all_or_nothing(phrases):
    phrases("add", "cx", "customer")
    assert "t.csv, line 3" in phrases("import", write("t.csv", "cx,client\na,b\nc\n"), status=1)
    assert phrases("export") == "sms\tstandard\tuse\ncx\tcustomer\tsafe\n"
    assert "2, replacing 1" in phrases("import", write("t.csv", "cx,client\na,b\n"))


def test_import_names_every_fault_and_can_skip_them(phrases):
    rows = ["bf,boyfriend", "cx,customer", "xyz,", "BF,best friend", ",nothing", "cx,customer"]
    table = write("t.csv", "\n".join(rows))
    faults = [
        "t.csv, line 1: 'bf' has another reading in t.csv, line 4",
        "t.csv, line 3: 'xyz' is alone on its line: add its standard form, or keep as its use",
        "t.csv, line 4: 'bf' has another reading in t.csv, line 1",
        "t.csv, line 5: the word or phrase is empty",
    ]
    *named, advice = phrases("import", table, status=1).splitlines()
    assert named == faults and "--skip-bad" in advice
    assert not Path("phrasebook.db").exists()

    summary = ["Entries imported: 1, replacing 0", "Rows skipped: 4"]
    assert phrases("import", table, "--skip-bad").splitlines() == faults + summary
    assert Phrasebook().entries("en") == [Entry("cx", "customer")]


@pytest.mark.parametrize(
    ("text", "message"), [("a\nb\n", "holds no entries"), ('a,b\nc,"d\ne,f\n', "does not close")]
)
def test_skip_bad_does_not_hide_a_file_that_cannot_be_read(phrases, text, message):
    assert message in phrases("import", write("t.csv", text), "--skip-bad", status=1)


@pytest.mark.parametrize("name", ["out.csv", "out.tsv"])
def test_export_imports_back_the_same(phrases, name):
    entries = [Entry("=)", "=1+1", "prose"), Entry("é", '"a", b'), Entry("ค่ะ", "", "keep")]
    Phrasebook().add_all("en", entries)
    phrases("export", "-o", name)
    phrases("import", name, "--db", "copy.db")
    assert Phrasebook("copy.db").entries("en") == entries


def test_export_never_overwrites_the_book(phrases):
    phrases("add", "cx", "customer")
    assert "would replace the input" in phrases("export", "-o", "phrasebook.db", status=1)


def test_review(phrases):
    book = Phrasebook()
    book.suggest_all("en", {("a", "b"): 1, ("c", "d"): 4, ("e", ""): 3, ("g", "h"): 2})
    assert phrases("review", "--list").splitlines()[:2] == [
        "2  en  c -> d  (4x)",
        "3  en  e (kept as typed)  (3x)",
    ]
    phrases("review", typed="a\nr\n\nq\n")
    assert book.entries("en") == [Entry("c", "d")]
    assert [s["id"] for s in book.suggestions()] == [4, 1]
    phrases("review", "--undo", "2", "--approve", "1")
    assert book.entries("en") == [Entry("a", "b")]
    assert phrases("review", "--list", "rejected").startswith("3  en")


def test_learn_queues_what_is_new_and_usual(phrases):
    pairs = [
        ("pls call the cxq", "please call the customer"),
        ("cxq pls wait", "customer please wait"),
        ("the cxq pls", "the customer please"),
        ("go 2 town", "go to town"),
        ("back 2 work", "back to work"),
        ("the zqv left", "the van left"),
        ("a zqv came", "a van came"),
        ("code zqv", "code zqv"),
    ]
    phrases("learn", write("pairs.tsv", "".join(f"{a}\t{b}\n" for a, b in pairs)))
    assert phrases("review", "--list") == "1  en  cxq -> customer  (3x)\n"
    assert Phrasebook().entries("en") == []


def test_check_reports_every_fault(phrases):
    rudest = (RULES / "en/obscene.txt").read_text("utf-8").split()[0]
    rows = [
        ("cxq\tcustomer", None),
        ("lonely", "alone"),
        ("CXQ\tcustomer", "duplicate of t.tsv, line 1"),
        ("cxq\tclient\tcontext", "conflicts with t.tsv, line 1"),
        ("a b c d e f g h i\tx", "9 words and marks"),
        ("table\tchair", "standard word"),
        ("chair\ttable\tcontext", None),
        ("chair leg\tchair-leg", None),
        (f"zqx\toh ({rudest})!", "obscenity"),
        ("pls\tplaces", "conflicts with rules/en/direct.tsv"),
    ]
    table = write("t.tsv", "".join(row + "\n" for row, _ in rows))
    lines = phrases("check", table, "--cases", write("none.tsv", ""), status=1).splitlines()
    assert lines[-1] == f"Faults: {len(lines) - 1}"
    # A row for an everyday word also changes text that must stay.
    lines = [line for line in lines if "correct.txt" not in line]
    for number, (_, fault) in enumerate(rows, 1):
        found = [line for line in lines if line.startswith(f"t.tsv, line {number}:")]
        assert [fault in line for line in found] == ([True] if fault else [])


def test_check_names_the_cases_that_an_entry_changes(phrases):
    cases = write(
        "cases.tsv",
        "en\tminimal\tk\ta red box\ta red box\n"
        "en\tminimal\tk\tthe zqxj\tthe customer\n"
        "en\tminimal\tk\tpls wait\tpls wait\n",
    )
    table = write("t.tsv", "red box\tRedbox\nzqxj\tcustomer\n")
    assert phrases("check", table, "--cases", cases, status=1).splitlines() == [
        "t.tsv, line 1: 'red box' changes cases.tsv, line 1: "
        "'a red box' gives 'a Redbox', not 'a red box'",
        "t.tsv, line 2: note: 'zqxj' mends cases.tsv, line 2: 'the zqxj' gives 'the customer'",
        "Faults: 1",
    ]
    shipped = phrases("check", str(RULES / "en/direct.tsv"), "--cases", cases, status=1)
    assert "'pls' changes cases.tsv, line 3" in shipped


def test_check_takes_folders_and_their_language(phrases):
    write("fr/a.tsv", "maison\tmanoir\nzqx\tun\n")
    write("fr/b.csv", "zqx,deux\n")
    write("fr/names.txt", "Lyon\nlyon\n")
    output = phrases("check", ".", status=1)
    assert "'maison' would override" in output and "b.csv, line 1: 'zqx' conflicts" in output
    assert "names.txt, line 2" in output and "changes rules/fr/correct.txt" in output
    assert output.endswith("Faults: 4\n")
    shutil.rmtree("fr")
    assert "holds no tables" in phrases("check", ".", status=1)
    assert "no file" in phrases("check", "missing.tsv", status=1)
    assert phrases("check", write("t.tsv", "zqxj\tcustomer\n")) == "Faults: 0\n"


@pytest.fixture
def faults(phrases):
    """What `check` finds in a table of these rows, without the test cases."""

    def run(*rows, status=1):
        lines = ["\t".join(row) + "\n" for row in [("sms", "standard", "use", "example"), *rows]]
        table, cases = write("t.tsv", "".join(lines)), write("none.tsv", "")
        *found, _ = phrases("check", table, "--cases", cases, status=status).splitlines()
        return found

    return run


def test_a_new_usual_row_acts_without_training(faults):
    assert faults(("iwcb", "I will call back", "usual", "busy now, iwcb"), status=0) == []


@pytest.mark.parametrize(
    ("form", "standard", "example"),
    [("cf", "customer feedback", "thanks for the cf"), ("et al", "and all", "me et al my pals")],
)
def test_a_row_is_tried_on_text_that_must_stay(faults, form, standard, example):
    use = "safe" if " " in form else "usual"
    found = "\n".join(faults((form, standard, use, example)))
    assert re.search(
        rf"'{form}' changes rules/en/correct.txt, line \d+: .* gives .*{standard}", found
    )


def test_a_row_that_is_already_in_rules_is_tried_on_that_text_too(phrases, monkeypatch):
    write("en/correct.txt", "the code word is tmrw\n")
    monkeypatch.setattr("hybridnorm.contributions.trial.RULES", Path())
    table = write("direct.tsv", "tmrw\ttomorrow\n")
    output = phrases("check", table, "--cases", write("none.tsv", ""), status=1)
    assert "'tmrw' changes rules/en/correct.txt, line 1" in output


@pytest.mark.parametrize(
    ("example", "fault"),
    [
        ("", "'iwcb' is usual, so it needs an example"),
        ("busy now", "the example of 'iwcb' does not hold it"),
        ("see #iwcb", "'iwcb' does not act on its example, which gives 'see #iwcb'"),
    ],
)
def test_a_usual_row_needs_an_example_on_which_it_acts(faults, example, fault):
    assert faults(("iwcb", "I will call back", "usual", example)) == [f"t.tsv, line 2: {fault}"]


@pytest.mark.parametrize("use", ["context", "safe"])
def test_any_other_row_is_tried_if_it_has_an_example(faults, use):
    for example in ("", "busy now, iwcb"):
        assert faults(("iwcb", "I will call back", use, example), status=0) == []
    (fault,) = faults(("iwcb", "I will call back", use, "see #iwcb"))
    assert "does not act on its example" in fault


@pytest.mark.parametrize(
    ("form", "standard", "sense"),
    [
        ("tejas", "texas", "a name, a place or a code"),
        ("mcg", "message", "a unit"),
        ("elif", "elephant", "an identifier in code"),
        ("aber", "amber", "an everyday word of another language"),
    ],
)
def test_a_form_with_another_sense_cannot_be_safe(faults, form, standard, sense):
    fault = f"t.tsv, line 2: {form!r} would override {sense}; set its use to usual or context"
    assert fault in faults((form, standard, "safe"))
    assert not any(
        "would override" in line for line in faults((form, standard, "context"), status=0)
    )
