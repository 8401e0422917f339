"""The label that says who is speaking in a pasted chat: `[9:43] Wen Yu:` or just `Wen Yu:`.

What the app itself wrote, such as `Wen Yu left`, counts as a label too.

The patterns are left uncompiled, and have no groups and no bare spaces, so that others, also
verbose ones, can include them.
"""

# Phones put a no-break space before "pm".
_SPACE = r"[ \u00a0\u202f]"
_DATE = r"\d{1,4}[./-]\d{1,2}(?:[./-]\d{1,4})?\.?"
_TIME = rf"\d\d?[:.h]\d\d(?:[:.]\d\d)?(?:{_SPACE}?(?i:[ap]\.?{_SPACE}?m\b\.?))?"
_DATE_AND_TIME = rf"(?:{_DATE},?{_SPACE}{_TIME}|{_TIME},?{_SPACE}{_DATE})"
_DASH = rf"{_SPACE}[-–]"
# Without brackets or a date, a time may open any sentence: "5:30 - bring these: ...".
_STAMP = rf"(?:\[(?:{_DATE_AND_TIME}|{_TIME})\]|{_DATE_AND_TIME}{_DASH})"

# `re` has no class for capitals. These are the Latin, Greek and Cyrillic ones.
_CAPITALS = "".join(filter(str.isupper, map(chr, range(0x500))))
_NAME_PART = rf"[{_CAPITALS}](?:\w{{0,2}}\.|[\w'’-]{{0,30}})"
_NAME = rf"{_NAME_PART}(?:{_SPACE}{_NAME_PART}){{0,2}}"
# A contact may be saved under anything: a phone number, a nickname, emoji.
_CONTACT = r"[^\s:][^\n:]{0,59}"

# WhatsApp opens some lines with an invisible direction mark.
_LINE_START = r"(?<![^\n])[\u200e\ufeff]?"

# A time of day or a date, or both.
TIME = rf"{_DATE_AND_TIME}|{_TIME}|{_DATE}"
# A time stamp at a line's start, with or without a name after it.
STAMP = _LINE_START + _STAMP
_LINE_END = r"(?![^\r\n])"
_DAY = r"(?:Today|Yesterday)[ ]at[ ]"
# WhatsApp's words in a message's place: iOS marks them, and Android names an attached file.
_NOTICE = rf"[ ](?:\u200e[^\r\n]*+|[^\r\n]{{1,200}}\.\w{{2,5}}[ ]\(file[ ]attached\){_LINE_END})"
_LABELS = (
    rf"{_STAMP}{_SPACE}{_CONTACT}:(?!\S)(?:{_NOTICE})?",
    rf"(?:{_TIME}(?:{_DASH})?{_SPACE})?{_NAME}:(?!\S)",
    # A system line of WhatsApp's, which has no sender.
    rf"{_DATE_AND_TIME}{_DASH}{_SPACE}[^\r\n]*+",
    # LINE puts tabs around the name.
    rf"{_TIME}\t[^\t\n]{{1,60}}\t",
    # Telegram, Discord and Slack put the name and the time above the message.
    rf"{_CONTACT},[ ]\[{_DATE_AND_TIME}\]{_LINE_END}",
    rf"{_NAME}(?:[ ]—[ ]|\r?\n[ ]*+)(?:{_DATE_AND_TIME}|(?:{_DAY})?{_TIME}){_LINE_END}",
)
# A whole label at a line's start, up to and including its colon if it has one.
SPEAKER = rf"{_LINE_START}(?:{'|'.join(_LABELS)})"
