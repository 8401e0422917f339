"""What the review page says before a change to the phrasebook, and after it."""

from collections.abc import Iterable
from sqlite3 import Row

from hybridnorm.phrasebook.entries import Entry
from hybridnorm.server.service import service


def warnings(changes: Iterable[tuple[str, Entry]], editing: tuple | None = None) -> list[str]:
    """What the operator may not expect of these entries, each given with its language."""
    found = []
    earlier: dict[tuple[str, str], Entry] = {}
    for lang, entry in changes:
        key = lang, entry.sms
        old = earlier.get(key) or service().normalizers.entry(*key)
        new = pair(entry.sms, entry.standard)
        if old and old != entry and key != editing:
            found.append(f"{new} replaces {pair(old.sms, old.standard)}.")
        is_rewritten_already = old and old.standard
        if entry.standard and not is_rewritten_already and service().normalizers.is_standard(*key):
            kind = "made of standard words" if " " in entry.sms else "a standard word"
            found.append(
                f"“{short(entry.sms)}” is {kind}. Entries match in any letter case, so every "
                f"“{short(entry.sms)}” in every message will become “{short(entry.standard)}”."
            )
        earlier[key] = entry
    return found


def decided(action: str, rows: list[Row]) -> str:
    """What was done to these suggestions, and what still rewrites their phrases even so."""
    what = f"{len(rows):,} suggestions"
    if len(rows) == 1:
        what = pair(rows[0]["sms"], rows[0]["standard"])
    if action == "approve":
        return f"Approved {what}."
    message = f"Rejected {what}." if action == "reject" else f"Put {what} back in the queue."
    entries = filter(None, (service().normalizers.entry(row["lang"], row["sms"]) for row in rows))
    if staying := [pair(entry.sms, entry.standard) for entry in dict.fromkeys(entries)]:
        message += f" {staying[0]} was saved separately, and is in force until you remove it."
    if len(staying) > 1:
        message += f" That goes for {len(staying) - 1:,} more."
    return message


def pair(sms: str, standard: str) -> str:
    return f"“{short(sms)}” → “{short(standard)}”" if standard else f"“{short(sms)}” left as typed"


def short(text: str) -> str:
    """A message travels in the cookie, which has room for 4 kB."""
    return text if len(text) <= 80 else f"{text[:79]}…"
