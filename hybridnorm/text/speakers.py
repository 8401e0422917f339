"""What a chat app writes around messages, in an export or a paste: times, names and notices.

A label is all of that before a message: `[9:43] Wen Yu:`, just `Wen Yu:`, or a whole notice.

The patterns are left uncompiled, and have no groups and no bare spaces, so that others, also
verbose ones, can include them.
"""

import re

# Phones put a no-break space before "pm".
_SPACE = r"[ \u00a0\u202f]"
_DASH = rf"{_SPACE}[-–]"
_LINE_END = r"(?![^\r\n])"
# WhatsApp opens some lines with an invisible direction mark.
_LINE_START = r"(?<![^\n])[\u200e\u200f\ufeff]?"

_MONTH = r"(?:[./-][ ]?\d\d?[./-][ ]?|[ /-][^\W\d]{3,9}\.?[ /-])"
_FULL_DATE = rf"\d{{1,4}}{_MONTH}\d{{1,4}}\.?(?:{_SPACE}(?:BE|г\.))?"
_DATE = r"\d{1,4}[./-]\d\d?(?:[./-]\d{1,4})?\.?"
_CLOCK = rf"\d\d?(?:[:.h]|{_SPACE}h{_SPACE})\d\d(?:[:.]\d\d)?"
_TIME = rf"{_CLOCK}(?:{_SPACE}?(?i:[ap]\.?{_SPACE}?m\b\.?))?"
_DATE_AND_TIME = rf"(?:{_DATE},?{_SPACE}{_TIME}|{_TIME},?{_SPACE}{_DATE})"
# A time of day or a date, or both.
TIME = rf"{_DATE_AND_TIME}|{_TIME}|{_DATE}"

# Words such as "à", "下午" or "น." may stand on either side of the time.
_WORDS = rf"(?:{_SPACE}?[^\d\s\[\],:–-]{{1,12}}){{0,3}}+"
_LOCAL_TIME = rf"{_WORDS}{_SPACE}?{_CLOCK}{_WORDS}"
_WHEN = rf"(?:{_FULL_DATE},?{_LOCAL_TIME}|{_DATE_AND_TIME})"
_ANDROID_STAMP = _WHEN + _DASH
_IOS_STAMP = rf"\[(?:{_WHEN}|{_LOCAL_TIME},{_SPACE}{_FULL_DATE})\]"
_OLD_STAMP = rf"{_FULL_DATE},?{_SPACE}{_TIME}(?:{_SPACE}[^\W\d]{{1,6}}\.)?:"
DATED_STAMP = rf"(?:{_ANDROID_STAMP}|{_IOS_STAMP}|{_OLD_STAMP})(?={_SPACE})"
# Without brackets or a date, a time may open any sentence: "5:30 - bring these: ...".
STAMP = rf"{_LINE_START}(?:{DATED_STAMP}|\[{_TIME}\])"

# After a stamp, a contact may be saved under anything: a phone number, a nickname, emoji.
# A notice has no sender, though it may quote a group's name that holds a colon.
_QUOTED = r"""["“”„«「][^"“”»」\n]*+["“”»」]"""
SENDER = rf"{_SPACE}(?:{_QUOTED}|[^:\n]){{1,100}}+:(?!\S)"

_FILE_NAME = r"[^\r\n:]{1,200}\.\d?[A-Za-z]\w{0,4}"
# After a file's name: " • 2 pages", " (file attached)" in any language, or iOS's marked words.
_ATTACHED = r"[ ](?:•[ ]\u200e?\d|\((?![A-Za-z]*+\))(?=[^()\d\r\n]++\)\s*?(?m:$))|<?\u200e(?!<))"
_IN_PLACE = (
    # iOS marks all that it writes itself.
    r"\u200e[^\r\n]*+",
    r"<[^\W\d][^<>\r\n]*+>",
    # Android repeats a document's name on the next line.
    rf"{_FILE_NAME}{_ATTACHED}[^\r\n]*+(?:\r?\n{_FILE_NAME})?",
    r"null|POLL:|location:[ ]http\S+",
    # These few of Android's have the form of any typed sentence.
    r"live[ ]location[ ]shared|Missed[ ](?:group[ ])?\w+[ ]call|Waiting[ ]for[ ]this[ ]message",
    r"This[ ]message[ ]was[ ]deleted|You[ ]deleted[ ]this[ ]message",
    r"Ce[ ]message[ ]a[ ]été[ ]supprimé|Vous[ ]avez[ ]supprimé[ ]ce[ ]message",
    r"Pesan[ ]ini[ ](?:telah[ ])?dihapus|Anda[ ]menghapus[ ]pesan[ ]ini",
    r"ข้อความนี้ถูกลบ(?:แล้ว)?|คุณลบข้อความนี้",
)
# WhatsApp's own words in the place of a message.
NOTICE = rf"(?:{'|'.join(_IN_PLACE)})\.?[ ]*+{_LINE_END}"

# `re` has no class for capitals. These are the Latin, Greek and Cyrillic ones.
_CAPITALS = "".join(filter(str.isupper, map(chr, range(0x500))))
_NAME_PART = rf"[{_CAPITALS}](?:\w{{0,2}}\.|[\w'’-]{{0,30}})"
_NAME = rf"{_NAME_PART}(?:{_SPACE}{_NAME_PART}){{0,2}}"
_NICKNAME = rf"[^\s:,!?`—]{{1,32}}+(?:{_SPACE}[^\s:,!?`—]{{1,32}}+){{0,2}}+"
_EMOJI = r"\u2600-\u2b55\U0001f000-\U0001faff"
_HAS_EMOJI = rf"(?=[^\n:{_EMOJI}]{{0,40}}+[{_EMOJI}])"
_TIME_FIRST = rf"(?:{_TIME}(?:{_DASH})?{_SPACE})?"
# "Today at", "Hier à" or "Hari ini pukul", before a time.
_DAY = r"[^\W\da-z][\w’']{1,12}(?:[ ][^\W\d]{1,6}){1,2}[ ]"
_HEADER_TIME = rf"(?:{_DATE_AND_TIME}|(?:(?:Today|Yesterday)[ ]at[ ])?{_TIME}){_LINE_END}"

_LABELS = (
    rf"(?:{DATED_STAMP}|\[{_TIME}\]){SENDER}(?:[ ]{NOTICE})?",
    rf"{_TIME_FIRST}(?:{_NAME}|{_HAS_EMOJI}{_NICKNAME}):(?!\S)",
    # A system line of WhatsApp's. A dated note in lower case is none.
    rf"{_ANDROID_STAMP}{_SPACE}(?![a-z])[^\r\n]*+",
    # LINE puts tabs around the name.
    rf"{_TIME}\t[^\t\n]{{1,60}}\t",
    # Telegram, Discord and Slack put the name and the time above the message.
    rf"[^\n:\[]{{1,62}}+(?<=,[ ])\[{_DATE_AND_TIME}\]{_LINE_END}",
    rf"{_NICKNAME}[ ]—[ ](?:{_DATE_AND_TIME}|{_DAY}{_TIME}){_LINE_END}",
    rf"{_NAME}(?:[ ]—[ ]|[ ][ ]|\r?\n[ ]*+){_HEADER_TIME}",
)
# A whole label at a line's start, up to and including its colon if it has one.
SPEAKER = rf"{_LINE_START}(?:{'|'.join(_LABELS)})"

# Alone, these may be something else: "btw: bring it", or a message above its time.
_DOUBTFUL_LABELS = (
    rf"{DATED_STAMP}[^\r\n]*\S",
    rf"{_TIME_FIRST}{_NICKNAME}:(?!\S)",
    rf"{_NICKNAME}(?:[ ]—[ ]|[ ][ ]|\r?\n[ ]*+){_HEADER_TIME}",
)
_DOUBTFUL = "|".join(_DOUBTFUL_LABELS)
_ANY_LABEL = rf"(?<![^\n])(?:({SPEAKER})|[ \t\u200e\u200f\ufeff]*+({_DOUBTFUL}))"
_AROUND_NAME = rf"^\W*?(?:{DATED_STAMP}|\[{_TIME}\]|{_TIME})|(?::(?!\S)|[ ][— ]|,[ ]\[|\n)(?s:.*)"


def opening_label(text: str) -> str:
    """The start of the text, if that has the form of a label."""
    label = re.match(_ANY_LABEL, text)
    return label[0] if label else ""


def name_in(label: str) -> str:
    """Who speaks: the label without its time and marks."""
    return re.sub(_AROUND_NAME, "", label).strip(" \t\r-–\u200e\u200f\ufeff")


def doubtful_labels(text: str) -> list[tuple[int, int]]:
    """Where the labels are that `SPEAKER` does not match, if the text shows itself to be a chat.

    It does if a name recurs, if a sender has a stamp, or if each of its lines has a label.
    """
    found = list(re.finditer(_ANY_LABEL, text))
    doubtful = [label.span(2) for label in found if label[2]]
    if len(found) < 2 or not doubtful:
        return []
    names = {name_in(label[0]) for label in found}
    is_export = any(re.match(STAMP + SENDER, label[0]) for label in found)
    lines = sum(1 for line in text.split("\n") if line.strip())
    return doubtful if len(names) < len(found) or is_export or len(found) == lines else []
