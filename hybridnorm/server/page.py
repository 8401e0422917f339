"""The translator page. Each of its forms works without JavaScript."""

from io import BytesIO
from pathlib import PurePosixPath
from typing import Any

from flask import Blueprint, Response, render_template, request, send_file, stream_with_context

from hybridnorm.errors import UserError
from hybridnorm.files import SUFFIXES, Tally, UnclearColumn
from hybridnorm.normalizer import AUTO
from hybridnorm.server.pieces import distinct_glosses, to_pieces
from hybridnorm.server.service import LARGEST_UPLOAD, service
from hybridnorm.server.upload import Upload, report, stream_report

routes = Blueprint("page", __name__)


def render(**shown: Any) -> str:
    normalizers = service().normalizers
    facts = {
        "languages": {code: language.name for code, language in normalizers.languages.items()},
        "can_detect": normalizers.can_detect,
        "largest_upload": LARGEST_UPLOAD,
        "suffixes": SUFFIXES,
    }
    return render_template("index.html", **facts, **_form(), **shown)


def _form() -> dict[str, str]:
    # The text never comes from the address, where proxies and browsers would log it.
    return {
        "text": request.form.get("example") or request.form.get("text", ""),
        "lang": request.values.get("lang", _default_language()),
        "style": request.values.get("style", "prose"),
    }


def _default_language() -> str:
    """Detected for each message, unless the server was set up for a language or a model."""
    normalizers = service().normalizers
    if normalizers.can_detect and not normalizers.has_language:
        return AUTO
    return normalizers.lang


def _translate(**shown: Any) -> str:
    text, lang, style = _form().values()
    result = service().explain([text], lang, style)[0]
    return render(
        result=result,
        pieces=to_pieces(text, result),
        glosses=distinct_glosses(result),
        undetected=result.lang is None and any(map(str.isalpha, text)),
        **shown,
    )


@routes.route("/", methods=["GET", "POST"])
def index() -> str:
    return _translate() if request.method == "POST" else render()


@routes.post("/suggest")
def suggest() -> str:
    form = request.form
    lang = form.get("written_in", _form()["lang"])
    receipt = service().suggest(lang, form.get("sms", ""), form.get("standard", ""))
    return _translate(receipt=receipt["message"])


@routes.post("/file")
def file() -> Response | str | tuple[str, int]:
    """For a browser, a report that holds the translated file; for other clients, the file."""
    request.max_content_length = LARGEST_UPLOAD
    sent = request.files.get("file")
    if not sent:
        raise UserError("choose a file first")
    upload = Upload(
        name=PurePosixPath("".join(filter(str.isprintable, sent.filename or ""))),
        content=sent.read(),
        columns=request.form.getlist("column"),
        normalizer=service().normalizer(_form()["lang"], _form()["style"]),
        places=service().uploads,
    )
    if "report" in request.form:
        lines = stream_with_context(stream_report(upload))
        # Without this header, nginx holds the lines back until the last.
        headers = {"X-Accel-Buffering": "no"}
        return Response(lines, mimetype="application/x-ndjson", headers=headers)
    if "text/html" not in request.headers.get("Accept", ""):
        content, _ = upload.translate()
        return send_file(BytesIO(content), as_attachment=True, download_name=upload.new_name)
    tally = Tally()
    try:
        content, counts = upload.translate(tally)
    except UnclearColumn as error:
        return render(error=str(error), columns=error.candidates), 400
    return _translate(report=report(upload, content, counts, tally))
