"""In a sample, «typed|normalised» marks all that may differ between the input and the output."""

import json
import re
import tracemalloc
from datetime import datetime

import pandas
import pytest
from optional import require

from hybridnorm import Normalizer, UserError
from hybridnorm.files import Tally, normalize_file, read_messages

CHANGE = re.compile(r"«(.*?)\|(.*?)»", re.DOTALL)


@pytest.fixture
def check(tmp_path):
    def run(sample, suffix, column=None, **options):
        source, target = tmp_path / f"in{suffix}", tmp_path / f"out{suffix}"
        source.write_bytes(CHANGE.sub(r"\1", sample).encode())
        for tally in (None, Tally()):  # the driver has a fast way and an explaining one
            counts = normalize_file(Normalizer(**options), source, target, column, tally=tally)
            assert target.read_bytes().decode() == CHANGE.sub(r"\2", sample)
        return counts

    return run


@pytest.mark.parametrize(
    "stamp",
    [
        "12/31/23, 9:05 PM - ",
        "12/31/23, 9:05\u202fpm - ",
        "31/12/2023, 21:05 - ",
        "31/12/2023 à 21:05 - ",
        "31/12/23 21.05 - ",
        "31.12.23, 21:05 - ",
        "31-Dec-23, 21:05\xa0-\xa0",
        "2023-12-31, 9:05 p.\xa0m. - ",
        "31/12/66 21:05 น. - ",
        "2023/12/31 下午9:05 - ",
        "[31/12/2023, 21:05:59] ",
        "\u200e[12/31/23, 9:05:59\u202fPM] ",
        "[31.12.23 21.05.59] ",
        "[31/12/2566 BE, 21:05:59] ",
        "[9:05 PM, 12/31/2023] ",
        "3/4/21, 9:15:02 PM: ",
        "04.03.21, 9:15:02 nachm.: ",
        "04/03/2021 21:15:02: ",
    ],
)
@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_whatsapp(check, stamp, end):
    chat = (
        f"{stamp}Pls Thx created this group\n"
        f'{stamp}Wen Yu changed the subject to "plan: tmrw"\n'
        f"{stamp}Wen Yu:\xa0«pls|please» call\n\nnote: «tmrw|tomorrow»\n"
        f"{stamp}Pls Thx: \u200etmrw.pdf document omitted\n"
        f"{stamp}+44 7700 900123: @\u2068Pls Thx\u2069 «thx|thanks» <This message was edited>\n"
        f'{stamp}Al "Tmrw" Ng: pls tmrw.pdf (file attached)\n«pls|please»'
    )
    counts = check(chat.replace("\n", end), ".txt")
    assert (counts.messages, counts.changed, counts.format) == (3, 3, "a WhatsApp chat")
    pasted = chat.replace("\n", end)
    assert Normalizer().normalize(CHANGE.sub(r"\1", pasted)) == CHANGE.sub(r"\2", pasted)


@pytest.mark.parametrize("style", ["minimal", "prose"])
@pytest.mark.parametrize(
    "notice",
    [
        "al: ur msg 2 me.pdf • 2 pages",
        "al: ur msg 2 me.pdf • \u200e2 Seiten \u200eDokument weggelassen",
        "al: pls read.docx \u200edocument omitted",
        "al: pls read.docx <\u200eattached>",
        "al: pls read.pdf (fichier joint)\npls read.pdf",
        "al: <Médias omis>",
        "wen hat den Betreff zu „plan: tmrw“ geändert",
        "wen yu salió del grupo",
    ],
)
def test_whatsapps_notices_are_told_by_their_form(check, notice, style):
    chat = f"1/2/24, 10:00 - {notice}\n1/2/24, 10:01 - al: «Pls|Please» call me."
    check(chat, ".txt", style=style)
    assert Normalizer(style=style).normalize(CHANGE.sub(r"\1", chat)) == CHANGE.sub(r"\2", chat)


@pytest.mark.parametrize(
    "text", ["see a.pdf (ok)", "pay 2.50 (or more)", "see a.pdf <This message was edited>"]
)
def test_a_message_may_end_in_a_files_name(check, text):
    check(f"1/2/24, 10:00 - al: «pls|please» {text}\n", ".txt")


@pytest.mark.parametrize("stamp", ["12/03/2024, 10:00 -", "[12/03/24 10:00]", "3/4/21, 9:15 PM:"])
@pytest.mark.parametrize("more", ["", "{} todo: «pls|please» pay\n"])
def test_notes_that_open_with_a_date_are_plain_text(check, stamp, more):
    notes = f"{stamp} «pls|please» call\n«thx|thanks»\n{more.format(stamp)}"
    assert check(notes, ".txt").format == "plain text"


def test_a_mention_is_a_word_of_its_sentence(check):
    check(
        "1/2/24, 10:00 - al: «pls|Please» send it to @\u2068Sam\u2069«|.»\n", ".txt", style="prose"
    )


def test_whatsapp_notices_are_no_prose(check):
    texts = ["<Media omitted>", "null", "This message was deleted", "«pls call|Please call.»"]
    check("".join(f"1/2/24, 10:00 - al: {text}\n" for text in texts), ".txt", style="prose")


@pytest.mark.parametrize("label", ["{}: ", "{} — 9:41 PM\n"])
def test_a_pasted_chat_that_was_saved_keeps_its_names(check, label):
    chat = "".join(f"{label.format(name)}«Pls|Please» call me.\n" for name in ("ty", "wen", "ty"))
    assert check(chat, ".txt").messages == check(chat, ".txt", style="prose").messages == 3


def test_a_few_colons_make_no_chat(check):
    check(("«btw|by the way»: bring it\n" + "hello\n" * 5) * 2, ".txt")


TELEGRAM = """{
 "name": "pls thx", "type": "personal_chat", "id": 1.10,
 "messages": [
  {"id": 1, "type": "service", "date": "2024-02-01T10:00:00", "actor": "Pls Thx",
   "title": "tmrw", "text": "", "text_entities": []},
  {"id": 2, "type": "message", "date": "2024-02-01T10:00:00", "from": "Wen Yu",
   "text": "«pls|please» \\"call\\"\\né",
   "text_entities": [{"type": "plain", "text": "«pls|please» \\"call\\"\\né"}]},
  {"id": 3, "type": "message", "date": "2024-02-01T10:00:00", "from": "Wen Yu",
   "text": ["«pls|please» run ", {"type": "code", "text": "thx"}, " ",
            {"text": "«tmrw|tomorrow»", "type": "bold"}, ""],
   "text_entities": [{"type": "plain", "text": "«pls|please» run "},
     {"type": "code", "text": "thx"},
     {"type": "plain", "text": " "}, {"type": "bold", "text": "«tmrw|tomorrow»"}]}
 ]
}"""


@pytest.mark.parametrize("column", [None, "text", "messages.text"])
@pytest.mark.parametrize("export", ["%s", '{"about": "pls", "chats": {"list": [%s]}}'])
def test_telegram(check, export, column):
    counts = check(export % TELEGRAM, ".json", column)
    assert (counts.messages, counts.changed, counts.format) == (2, 2, "a Telegram export")


NESTED = '{"text": "thx", "message": {"text": "pls"«|, "text_normalized": "please"», "n": 1.10}}'


@pytest.mark.parametrize(
    ("sample", "suffix", "column"),
    [
        (f'{NESTED}\n\n{{"message": null}}\n{NESTED}', ".jsonl", "message.text"),
        (f'{{"data": [{NESTED},\n{NESTED}]}}', ".json", "message.text"),
        (f"{NESTED}\n{NESTED}\n", ".json", "Message.Text"),
        ('{"turns": [{"content": "pls"«|, "content_normalized": "please"»}]}', ".jsonl", None),
        ('{"7": {"body": "pls \\ud83d"«|, "body_normalized": "please \\ud83d"»}}', ".json", None),
        ('{"7": {"body": "pls"«|, "body_normalized": "please"»}}', ".jsonl", None),
        ('{"a": {"text": "x"}, "text": "pls"«|, "text_normalized": "please"»}', ".jsonl", None),
        ('["«pls|please» \\u00e9", "\\/ hello", 12345678901234567890123]', ".json", None),
        ('["«pls|please»", NaN, -Infinity]', ".json", None),
        ('{"intent": "pls", "utterances": ["«thx|thanks»"]}', ".json", None),
    ],
)
def test_json(check, sample, suffix, column):
    check(sample, suffix, column)


@pytest.mark.parametrize(
    "ids",
    [["m1"], ["17", "-4"], ["9f1c-a2", "77b0-c3"], ["al", "bo", "cy"], ["al", "bo99", "cy"]],
    ids="+".join,
)
@pytest.mark.parametrize("outer", ["{%s}", '{"title": "pls", "messages": {%s}}'])
@pytest.mark.parametrize("column", [None, "text"])
def test_json_keyed_by_id(check, ids, outer, column):
    record = '{"from": "Al", "text": "pls"«|, "text_normalized": "please"»}'
    sample = outer % ", ".join(f'"{key}": {record}' for key in ids)
    assert check(sample, ".json", column).messages == len(ids)


def test_a_message_under_an_id_is_rewritten_where_it_stands(check):
    check('{"m1": "«pls|please»", "m2": "«thx|thanks»"}', ".json")


def test_a_key_that_the_user_names_is_no_id(check):
    sample = '{"q1": {"text": "thx"}, "q2": {"text": "pls"«|, "text_normalized": "please"»}}'
    check(sample, ".json", "q2.text")


@pytest.mark.parametrize("index", [None, ["a1", "a2", "a3"], [-1, 0, 1]])
@pytest.mark.parametrize("indent", [0, 2])
def test_json_as_pandas_writes_it(tmp_path, index, indent):
    source, target = tmp_path / "in.json", tmp_path / "out.json"
    table = {"n": [1, 2, 3], "text": ["pls", None, "thx"], "to": ["Al", "Bo", "Cy"]}
    pandas.DataFrame(table, index=index).to_json(source, indent=indent)
    normalize_file(Normalizer(), source, target)
    old = json.loads(source.read_text())
    added = dict(zip(old["text"], ["please", None, "thanks"], strict=True))
    assert json.loads(target.read_text()) == {**old, "text_normalized": added}


@pytest.mark.parametrize(
    "sample",
    [
        '{"messages": [{%s, "embeds": [{"footer": {"text": "sent by the best bot there is"}}]}]}',
        '{"description": "a log", "messages": [{%s}]}',
        '{"message": "ok", "data": [{%s, "author": {"description": "I bake bread"}}]}',
    ],
)
def test_the_text_around_messages_is_not_taken_for_them(check, sample):
    content = '"content": "pls call"«|, "content_normalized": "please call"»'
    head, record, tail = re.fullmatch(r"(.*?\[)(.*)(\]\})", sample % content).groups()
    for count in (1, 2):
        check(head + ", ".join([record] * count) + tail, ".json")


def test_the_last_column_of_a_long_pandas_table_is_seen(tmp_path):
    table = {"description": ["a shop"] * 3000, "text": ["pls call me"] * 3000}
    pandas.DataFrame(table).to_json(tmp_path / "in.json")
    assert set(read_messages(tmp_path / "in.json")) == {"pls call me"}


@pytest.mark.parametrize("suffix", [".json", ".jsonl"])
@pytest.mark.parametrize("text", ["soirée", "déjà à Paris", "it’s 😀", "ไปมาก"])
def test_facebook_encodes_text_twice(tmp_path, text, suffix):
    for typed in (text.encode().decode("latin-1"), text):
        (source := tmp_path / f"in{suffix}").write_text(json.dumps({"content": f"pls {typed}"}))
        normalize_file(Normalizer(), source, tmp_path / "out")
        assert json.loads((tmp_path / "out").read_bytes())["content_normalized"] == f"please {text}"


def test_json_is_always_utf_8(tmp_path):
    source, target = tmp_path / "in.jsonl", tmp_path / "out.jsonl"
    source.write_text(json.dumps({"text": "pls, it’s 😀"}))
    normalize_file(Normalizer(), source, target)
    assert json.loads(target.read_bytes())["text_normalized"] == "please, it’s 😀"
    source.write_bytes('{"text": "ok"}\n{"text": "café"}'.encode("cp1252"))
    with pytest.raises(UserError, match="line 2"):
        normalize_file(Normalizer(), source, target)


SMS_BACKUP = """<?xml version='1.0' encoding='UTF-8' standalone='yes' ?>
<!-- <sms body="pls" /> -->
<smses count="4">
  <sms address="123" contact_name="Pls Thx" body="«pls|please» &amp; &#55357;&#56832;&#10;é > 2" />
  <sms subject=' body="pls"' body='say "«thx|thanks»" &#x1F600; it&apos;s ok' />
  <sms body="null" />
  <mms address="tmrw"><parts>
    <part ct="application/smil" text="&lt;smil&gt; pls" />
    <part text="«tmrw|tomorrow»" ct="text/plain" />
  </parts></mms>
</smses>
"""


def test_sms_backup(check, tmp_path):
    assert check(SMS_BACKUP, ".xml").changed == 3
    assert next(read_messages(tmp_path / "in.xml")) == "pls & 😀\né > 2"


def test_a_replacement_stays_text_in_xml(check):
    sample = '<smses><sms body="«cx|&quot;R&amp;D&quot; &lt;caf&#233;>»"/></smses>'
    check(sample, ".xml", phrases={"cx": '"R&D" <café>'})


SRT = """1
00:00:01,000 --> 00:00:02,000 X1:4
{\\an8}<i>«pls|please»</i> call
<u>me</u> «tmrw|tomorrow»

7
00:00:03,000 --> 00:00:04,000
<b>pls</b>ntly is one word

8
00:00:05,000 --> 00:00:06,000
"""
VTT = """WEBVTT pls
Kind: thx

NOTE pls keep

STYLE
::cue(u) { color: red }

tmrw
00:01.000 --> 00:02.000 align:start
<v Pls Thx>«pls|please» <00:01.500><c.thx>call</c> &amp; «thx|thanks»
"""


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_subtitles(check, end):
    assert check(SRT.replace("\n", end), ".srt").messages == 2
    assert check("\ufeff" + VTT.replace("\n", end), ".vtt").messages == 1


@pytest.mark.parametrize("end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("suffix", "sample"),
    [
        (
            ".srt",
            "1\n0:01 --> 0:02\n«pls|please»\n\n«thx|thanks»\n\n2\n0:03 --> 0:04\n\n«pls|please»",
        ),
        (".srt", "1\n0:01 --> 0:02\n«pls|please» call\n2\n0:03 --> 0:04\nok\n\n«thx|thanks»\n"),
        (".vtt", "WEBVTT\n0:01 --> 0:02\n«pls|please»\n0:03 --> 0:04\n«thx|thanks»\n\nNOTE pls\n"),
        (".vtt", "WEBVTT\n\n0:01 --> 0:02\n«pls|please»\n\nNOTE thx\n\ntmrw\n0:03 --> 0:04\nok\n"),
    ],
)
def test_subtitles_with_empty_lines_missing_or_spare(check, suffix, sample, end):
    assert check(sample.replace("\n", end), suffix).messages == 2


def test_a_wrapped_subtitle_is_one_sentence(check):
    cue = "1\r\n00:01,000 --> 00:02,000\r\n<i>«pls|Please» call\r\nme «tmrw|tomorrow.»</i>\r\n"
    check(cue, ".srt", style="prose")


def test_a_sentence_may_go_on_in_the_next_subtitle(check):
    texts = [
        "«Pls|Please» send it to the",
        "<i></i>",
        "<i>shop «tmrw|tomorrow»,</i>",
        "or call me.",
    ]
    texts += ["«thx|Thanks.»", "See you «tmrw|tomorrow.»"]
    cues = "".join(f"{n}\n00:0{n},000 --> 00:0{n},900\n{text}\n\n" for n, text in enumerate(texts))
    assert check(cues, ".srt", style="prose").messages == 3


@pytest.mark.parametrize("text", ["[Music]", "(door slams)", "[sighs] «thx|Thanks.»"])
def test_a_sound_in_subtitles_stays(check, text):
    cues = f"1\n00:01,000 --> 00:02,000\n{text}\n\n2\n00:02,000 --> 00:03,000\nHello.\n"
    check(cues, ".srt", style="prose")


def test_subtitles_as_youtube_writes_them(check):
    check(
        "WEBVTT\nKind: captions\n\n"
        "00:00.000 --> 00:02.000 align:start\n \n«pls|please»<00:00.500><c> call</c>\n\n"
        "00:02.000 --> 00:02.010 align:start\n«pls|please» call\n \n\n"
        "00:02.010 --> 00:03.000 align:start\n \n \n\n",
        ".vtt",
    )


def test_whatsapps_own_words_get_no_capitals_or_stops(check):
    texts = ["Missed group video call", "Waiting for this message"]
    texts.append("POLL:\n«thx|Thanks.»\nOPTION: tmrw (2 votes)\nOPTION: no (1 vote)")
    check("".join(f"1/2/24, 21:41 - Dat: {text}\n" for text in texts), ".txt", style="prose")


def test_parquet(tmp_path):
    require("pyarrow")
    import pyarrow as arrow
    from pyarrow import parquet

    texts = ["pls", None, ""] * 10_000
    table = arrow.table({"n": range(len(texts)), "text": arrow.array(texts).dictionary_encode()})
    parquet.write_table(table, tmp_path / "in.parquet", row_group_size=7000)
    normalize_file(Normalizer(), tmp_path / "in.parquet", tmp_path / "out.parquet")
    output = parquet.read_table(tmp_path / "out.parquet")
    assert output.drop_columns("text_normalized").equals(table)
    assert output["text_normalized"].to_pylist() == ["please", None, ""] * 10_000
    (tmp_path / "in.parquet").write_text("text\npls")
    with pytest.raises(UserError, match="not Parquet"):
        list(read_messages(tmp_path / "in.parquet"))


@pytest.mark.parametrize(
    ("stamp", "unit", "as_spark"),
    [
        (datetime(9999, 12, 31), "us", True),
        (datetime(1, 1, 1), "us", True),
        (1_700_000_000_123_456_789, "ns", True),
        (1_700_000_000_123_456_789, "ns", False),
    ],
)
def test_parquet_keeps_its_times(tmp_path, stamp, unit, as_spark):
    require("pyarrow")
    import pyarrow as arrow
    from pyarrow import parquet

    source, target = tmp_path / "in.parquet", tmp_path / "out.parquet"
    times = arrow.array([None, stamp], arrow.timestamp(unit))
    nested = arrow.StructArray.from_arrays([times], ["at"])
    for column in (times, nested, arrow.ListArray.from_arrays([0, 0, 2], times)):
        table = arrow.table({"when": column, "text": ["pls", "thx"]})
        parquet.write_table(table, source, use_deprecated_int96_timestamps=as_spark)
        normalize_file(Normalizer(), source, target)
        output = parquet.ParquetFile(target, coerce_int96_timestamp_unit=unit)
        assert output.read()["when"].equals(table["when"])
        assert output.schema[0].physical_type == ("INT96" if as_spark else "INT64")


@pytest.mark.parametrize(
    ("suffix", "content", "message"),
    [
        (".json", '[{"text": "pls"},\n{"text": "th', "cut short near line 2"),
        (".json", '[{"text": "pls"},\n{"text": "thx"}', "cut short"),
        (".json", '[{"text": "pls"} {"text": "thx"}]', "broken"),
        (".json", "[" * 100_000, "nested more than"),
        (".json", '{"a": {"text": "pls"}, "b": {"text": "thx"}}', "'a.text', 'b.text'"),
        (".json", "[]", "no rows"),
        (".xml", '<smses><sms body="pls" />', "well-formed"),
        (".xml", '<smses>\n<sms body="a & b" /></smses>', "line 2"),
        (".xml", '<smses><sms body="&#9999999;" /></smses>', "well-formed"),
        (".xml", '<!DOCTYPE a [<!ENTITY b "c">]><smses><sms body="&b;"/></smses>', "entities"),
        (".xml", "<calls><call /></calls>", "not from SMS Backup"),
        (".srt", "1\n00:00:01 -> 00:00:02\npls\n", "line 1 has no times"),
        (".srt", "1\n0:01 --> 0:02\npls\n\n2\n0:03 -> 0:04\nthx", "line 5 has no times"),
        (".vtt", "WEBVTT\n", "has no messages"),
    ],
    ids=lambda value: value[:30],
)
def test_a_malformed_file_is_refused(tmp_path, suffix, content, message):
    (source := tmp_path / f"in{suffix}").write_text(content)
    with pytest.raises(UserError, match=message):
        normalize_file(Normalizer(), source, tmp_path / "out")
    assert list(tmp_path.iterdir()) == [source]


LONG = "a" * 1000
REPEATED = {
    "chat.txt": ("", f"1/2/24, 10:00 - Al: pls{' ' * 1000}\n", ""),
    "rows.json": ("[", f'{{"a": "{LONG}", "text": "pls"}},', "{}]"),
    "result.json": (
        '{"messages": [',
        f'{{"type": "message", "date": "{LONG}", "from": "Al", "text": ["pls"]}},',
        "{}]}",
    ),
    "sms.xml": ("<smses>", f'<sms a="{LONG}" body="pls"/>', "</smses>"),
    "film.srt": ("", f"{LONG}\n00:01,000 --> 00:02,000\npls\n\n", ""),
}


@pytest.mark.parametrize("name", REPEATED)
@pytest.mark.usefixtures("full_batches")
def test_memory_is_flat(tmp_path, name):
    start, row, end = REPEATED[name]
    source, normalizer, peaks = tmp_path / name, Normalizer(), []
    for count in (10, 2500, 5000):  # the first run fills the caches
        source.write_text(start + row * count + end)
        tracemalloc.start()
        assert normalize_file(normalizer, source, tmp_path / "out").changed == count
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 1_000_000
