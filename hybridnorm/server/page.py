"""The translator page. Each of its forms works without JavaScript."""

from io import BytesIO
from typing import Any

from flask import Blueprint, Response, render_template, request, send_file
from flask.typing import ResponseReturnValue

from hybridnorm.errors import UserError
from hybridnorm.files import SUFFIXES
from hybridnorm.languages import code_of
from hybridnorm.normalizer import STYLES
from hybridnorm.server.pieces import distinct_glosses, to_pieces
from hybridnorm.server.service import LARGEST_UPLOAD, service
from hybridnorm.server.upload import Upload

routes = Blueprint("page", __name__)


def render(**shown: Any) -> bytes:
    normalizers = service().normalizers
    facts = {"normalizers": normalizers, "largest_upload": LARGEST_UPLOAD, "suffixes": SUFFIXES}
    # An upload may hold half of an emoji, which UTF-8 cannot.
    return render_template("index.html", **facts, **_form(), **shown).encode(errors="replace")


def _form() -> dict[str, str]:
    normalizers = service().normalizers
    lang = code_of(request.values.get("lang", normalizers.page_lang), normalizers.languages)
    style = request.values.get("style", "prose")
    # A mistyped address still opens the page. A program that posts is told of its mistake.
    if request.method != "POST":
        lang = lang if lang in normalizers.choices else normalizers.page_lang
        style = style if style in STYLES else "prose"
    # The text never comes from the address, where proxies and browsers would log it.
    text = request.form.get("example") or request.form.get("text", "")
    return {"text": text, "lang": lang, "style": style}


def _translate(**shown: Any) -> bytes:
    text, lang, style = _form().values()
    (result,) = service().explain([text], lang, style)
    shown["undetected"] = result.lang is None and any(map(str.isalpha, text))
    pieces = to_pieces(text, result)
    return render(result=result, pieces=pieces, glosses=distinct_glosses(result), **shown)


@routes.route("/", methods=["GET", "POST"])
def index() -> bytes:
    return _translate() if request.method == "POST" else render()


@routes.post("/suggest")
def suggest() -> bytes:
    form = request.form
    lang = form.get("written_in", _form()["lang"])
    receipt = service().suggest(lang, form.get("sms", ""), form.get("standard", ""))
    return _translate(receipt=receipt["message"])


@routes.post("/file")
def file() -> ResponseReturnValue:
    """For a browser, a report that holds the translated file; for other clients, the file."""
    request.max_content_length = LARGEST_UPLOAD
    if not (sent := request.files.get("file")):
        raise UserError("choose a file first")
    _, lang, style = _form().values()
    upload = Upload(sent, request.form.getlist("column"), service().normalizers.get(lang, style))
    if "report" in request.form:
        # Without this header, nginx holds the lines back until the last.
        headers = {"X-Accel-Buffering": "no"}
        return Response(upload.stream(), mimetype="application/x-ndjson", headers=headers)
    if "text/html" not in request.headers.get("Accept", ""):
        content, _ = upload.translate()
        return send_file(BytesIO(content), as_attachment=True, download_name=upload.new_name)
    return _translate(report=upload.report())
