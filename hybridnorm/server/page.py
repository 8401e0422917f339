"""The translator page. Each of its forms works without JavaScript."""

import os
from io import BytesIO
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Any

from flask import Blueprint, Response, abort, render_template, request, send_file

from hybridnorm.errors import UserError
from hybridnorm.files import normalize_file
from hybridnorm.languages import LANGUAGES
from hybridnorm.server.service import LARGEST_UPLOAD, service

routes = Blueprint("page", __name__)


def render(**shown: Any) -> str:
    facts = {"languages": LANGUAGES.values(), "largest_upload": LARGEST_UPLOAD}
    return render_template("index.html", **facts, **_form(), **shown)


def _form() -> dict[str, str]:
    # The text never comes from the address, where proxies and browsers would log it.
    return {
        "text": request.form.get("example") or request.form.get("text", ""),
        "lang": request.values.get("lang", "en"),
        "style": request.values.get("style", "prose"),
    }


def _translate(**shown: Any) -> str:
    text, lang, style = _form().values()
    return render(result=service().explain([text], lang, style)[0], **shown)


@routes.route("/", methods=["GET", "POST"])
def index() -> str:
    return _translate() if request.method == "POST" else render()


@routes.post("/suggest")
def suggest() -> str:
    form = request.form
    service().suggest(_form()["lang"], form.get("sms", ""), form.get("standard", ""))
    return _translate(thanked=True)


@routes.post("/file")
def file() -> Response:
    request.max_content_length = LARGEST_UPLOAD
    upload = request.files.get("file")
    if not upload:
        raise UserError("choose a file first")
    name = PurePosixPath("".join(filter(str.isprintable, upload.filename or "")))
    normalizer = service().normalizer(_form()["lang"], _form()["style"])
    if not service().uploads.acquire(blocking=False):
        abort(429, "the server is busy with other files; try again in a minute")
    try:
        with TemporaryDirectory(prefix="hybridnorm-") as folder:
            # Of the visitor's file name, only a plain ending reaches the disk.
            ending = name.suffix[:10] if name.suffix[1:].isalnum() else ""
            source, target = Path(folder, f"upload{ending}"), Path(folder, f"result{ending}")
            upload.save(source)
            try:
                normalize_file(normalizer, source, target, request.form.get("column") or None)
            except UserError as error:
                message = str(error).replace(folder + os.sep, "")
                raise UserError(message.replace(source.name, name.name)) from None
            content = BytesIO(target.read_bytes())
    finally:
        service().uploads.release()
    return send_file(content, as_attachment=True, download_name=f"{name.stem}_normalized{ending}")
