"""The JSON API."""

import json
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from hybridnorm import UserError, __version__
from hybridnorm.normalizer import AUTO
from hybridnorm.server.openapi import describe
from hybridnorm.server.service import service

routes = Blueprint("api", __name__)

_KINDS = {str: "a string", list: "a list of strings", bool: "true or false"}


@routes.get("/health")
def health() -> ResponseReturnValue:
    return {"status": "ok", "version": __version__}


@routes.get("/openapi.json")
def openapi() -> ResponseReturnValue:
    return describe(service().normalizers, request.script_root or "/")


@routes.post("/api/normalize")
def normalize() -> ResponseReturnValue:
    body = _read(text=str, texts=list, lang=str, style=str, doubts=bool)
    if ("text" in body) == ("texts" in body):
        raise UserError('give either "text", a string, or "texts", a list of strings')
    texts = body["texts"] if "texts" in body else [body["text"]]
    for place, text in enumerate(texts):
        if not isinstance(text, str):
            raise UserError(f'item {place} of "texts" must be a string')
    defaults = service().normalizers
    lang, style = body.get("lang", defaults.lang), body.get("style", defaults.style)
    answers = []
    for result in service().explain(texts, lang, style):
        answers.append(result.to_dict())
        if not body.get("doubts"):
            del answers[-1]["doubts"]
    return {"results": answers} if "texts" in body else answers[0]


@routes.post("/api/suggest")
def suggest() -> ResponseReturnValue:
    body = _read(sms=str, standard=str, lang=str)
    if "sms" not in body or "standard" not in body:
        raise UserError('give "sms", as it was typed, and "standard", or "" to leave it alone')
    lang = body.get("lang", service().normalizers.lang)
    if lang == AUTO:
        raise UserError('give "lang": a correction belongs to one language')
    receipt = service().suggest(lang, body["sms"], body["standard"])
    return receipt, 202 if receipt["status"] == "queued" else 200


def _read(**fields: type) -> dict[str, Any]:
    """The request's JSON object, if it has only these fields, with values of these types."""
    try:
        body = json.loads(request.get_data())
    except (ValueError, RecursionError) as error:
        raise UserError(f"the body is not valid JSON: {error}") from None
    if not isinstance(body, dict):
        raise UserError("the body must be a JSON object")
    for name, value in body.items():
        # Ignoring "language" for "lang" would give a wrong answer that looks right.
        if name not in fields:
            raise UserError(f"unknown field {name[:40]!r}: choose from {', '.join(fields)}")
        if name == "text" and isinstance(value, list):
            raise UserError('"text" must be a string; send a list as "texts"')
        if not isinstance(value, fields[name]):
            raise UserError(f'"{name}" must be {_KINDS[fields[name]]}')
    return body
