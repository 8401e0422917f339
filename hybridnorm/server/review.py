"""The operator's page: the phrasebook's entries, and the suggestions that wait for a decision."""

from io import BytesIO
from typing import Any

from flask import Blueprint, current_app, redirect, render_template, request, session, url_for
from flask.helpers import send_file
from flask.typing import ResponseReturnValue

from hybridnorm.errors import UserError
from hybridnorm.languages import language_of
from hybridnorm.normalizer import AUTO
from hybridnorm.phrasebook.book import Key, language_code
from hybridnorm.phrasebook.entries import make_entry
from hybridnorm.phrasebook.listing import PAGE_SIZE, read_page
from hybridnorm.phrasebook.tables import format_table
from hybridnorm.server import sessions, wording
from hybridnorm.server.service import refusal, service

_BY = "review page"

routes = Blueprint("review", __name__, url_prefix="/review")
routes.before_request(sessions.require_sign_in)


@routes.context_processor
def _for_templates() -> dict[str, Any]:
    return {"here": _here, "language_of": language_of}


def _here(endpoint: str = ".queue", **changes: Any) -> str:
    """An address that carries the operator's place along: the list, the search and the page."""
    place = {name: request.args.get(name) for name in ("show", "q", "lang", "page", "row")}
    given: dict[str, Any] = {name: value for name, value in (place | changes).items() if value}
    if endpoint == ".queue" and "row" in given:
        given["_anchor"] = f"row-{given.pop('row')}"
    return url_for(endpoint, **given)


@routes.get("")
def queue() -> str:
    book, asked = service().book, request.args
    number = asked.get("page", 1, type=int)
    page = read_page(book, asked.get("show", ""), asked.get("q", ""), asked.get("lang", ""), number)
    done = session.pop("done", None)
    return render_template("review.html", page=page, exportable=book.languages(), done=done)


@routes.post("/<any(approve, reject, undo):action>")
@routes.post("/<int(max=9007199254740991):number>/<any(approve, reject, undo):action>")
def decide(action: str, number: int | None = None) -> ResponseReturnValue:
    ids = [number] if number is not None else request.form.getlist("id", type=int)
    if not ids:
        raise UserError("select at least one suggestion first")
    book = service().book
    rows = book.suggestions_by_id(ids)
    if action == "approve":
        warnings = wording.warnings(
            (row["lang"], make_entry(row["sms"], row["standard"], "", row["lang"]))
            for row in rows
            if row["status"] == "pending"
        )
        if _must_ask(warnings):
            return _ask("Approve anyway?", "Approve anyway", warnings, "id", ids)
    is_gone = any(r["status"] == "approved" and not book.entry(r["lang"], r["sms"]) for r in rows)
    book.decide(action, sorted(set(ids)), _BY)
    message = wording.decided(action, rows)
    if action == "undo" and is_gone:
        message += " An entry that was moved or removed before is left as it is."
    undo = ids if action != "undo" and len(ids) <= PAGE_SIZE else []
    return _done(message, undo, about=rows[0]["sms"])


@routes.get("/entry")
def entry_form() -> str:
    if "entry" not in request.args:
        return _entry_form({"lang": request.args.get("lang") or service().normalizers.lang})
    lang, sms = _key(request.args["entry"])
    if not (entry := service().book.entry(lang, sms)):
        raise UserError(f"there is no longer an entry for “{sms}”; load the page again")
    return _entry_form({"lang": lang, **entry._asdict()})


@routes.post("/entry")
def save_entry() -> ResponseReturnValue:
    form, book = request.form, service().book
    old = _key(request.args["entry"]) if "entry" in request.args else None
    try:
        lang, standard = language_code(form.get("lang", "")), form.get("standard", "")
        use = "prose" if form.get("use") == "prose" and standard.strip() else ""
        entry = make_entry(form.get("sms", ""), standard, use, lang)
        warnings = wording.warnings([(lang, entry)], editing=old)
        if _must_ask(warnings):
            return _entry_form(form, warnings=warnings)
        book.add_all(lang, [entry], _BY, instead_of=old)
    except UserError as error:
        status, message = refusal(error)
        return _entry_form(form, error=message), status
    return _done(f"{'Saved' if old else 'Added'} {wording.pair(entry.sms, entry.standard)}.")


def _entry_form(fields: Any, **shown: Any) -> str:
    codes = dict.fromkeys([*service().normalizers.languages, fields.get("lang")])
    languages = [code for code in codes if code and code != AUTO]
    return render_template("review_entry.html", fields=fields, languages=languages, **shown)


@routes.post("/remove")
def remove() -> ResponseReturnValue:
    # A row's own button names its entry in the address, and ignores what is selected.
    chosen = request.args.getlist("entry") or request.form.getlist("entry")
    if not chosen:
        raise UserError("select at least one entry first")
    keys, book = [_key(value) for value in chosen], service().book
    what = f"the entry for “{keys[0][1]}”" if len(keys) == 1 else f"{len(keys):,} entries"
    entries = filter(None, (book.entry(*key) for key in keys))
    lost = [wording.pair(entry.sms, entry.standard) for entry in entries]
    if _must_ask(lost):
        return _ask(f"Remove {what}?", "Remove", lost, "entry", chosen)
    book.remove(*keys)
    return _done(f"Removed {what}.")


def _key(value: str) -> Key:
    """A form names an entry by its language, a space and its phrase."""
    lang, _, sms = value.partition(" ")
    return lang, sms


def _must_ask(warnings: list[str]) -> bool:
    """Consent counts only for the very warnings that were shown."""
    return bool(warnings) and request.form.getlist("accepted") != warnings


def _ask(title: str, label: str, warnings: list[str], field: str, values: list) -> str:
    shown = {"title": title, "label": label, "warnings": warnings, "field": field, "values": values}
    return render_template("review_question.html", **shown)


def _done(message: str, undo: list[int] | None = None, about: str = "") -> ResponseReturnValue:
    # When the page says that it is done, this worker's translations must show it.
    service().normalizers.catch_up()
    session["done"] = {"message": message, "undo": undo, "about": wording.short(about)}
    return redirect(_here(), 303)


@routes.get("/export")
def export() -> ResponseReturnValue:
    lang = language_code(request.args.get("lang", ""))
    # Excel takes a CSV for UTF-8 only if it has a byte-order mark.
    table = BytesIO(format_table(service().book.entries(lang), ",").encode("utf-8-sig"))
    return send_file(table, "text/csv", as_attachment=True, download_name=f"phrases-{lang}.csv")


@routes.route("/sign-in", methods=["GET", "POST"])
def sign_in() -> ResponseReturnValue:
    if request.method == "POST" and not sessions.start(request.form.get("secret", "")):
        return render_template("sign_in.html", error="that is not the secret"), 403
    return redirect(_here(), 303)


@routes.post("/sign-out")
def sign_out() -> ResponseReturnValue:
    try:
        sessions.end()
    except OSError as error:
        current_app.logger.error("%s", error)
        problem = (
            "this browser is signed out, but the server could not record it, so a copy of the "
            f"sign-in would work for up to {sessions.HOURS} hours; change the secret to end it"
        )
        return render_template("sign_in.html", error=problem), 503
    return redirect(url_for(".queue"), 303)
