"""The checks that every request passes before it reaches a page or the API."""

from functools import lru_cache
from ipaddress import ip_address

from flask import abort, request


def refuse_other_hosts(allowed: set[str], behind_proxy: bool) -> None:
    """A site can point its own name at 127.0.0.1, and its pages may then use a server there."""
    environ = request.environ
    name = host_name(request.host if behind_proxy else environ.get("HTTP_HOST", "localhost"))
    if name in allowed or _kind(name) != "name":
        return
    # SERVER_NAME is the address listened on or else a mere name: waitress gives "waitress.invalid".
    # Then only the client's address shows that the request came over loopback.
    listening = environ.get("SERVER_NAME", "")
    if _kind(listening) == "name" and name != listening.lower():
        listening = environ.get("REMOTE_ADDR", "")
    if allowed or (_kind(listening) == "loopback" and not behind_proxy):
        abort(403, f"this server does not answer to the name {name[:80]!r}; see --allow-host")


def refuse_other_sites() -> None:
    """Browsers say where a request comes from; other clients say nothing, and pass."""
    environ = request.environ
    if site := environ.get("HTTP_SEC_FETCH_SITE"):
        foreign = site not in ("same-origin", "none")
    else:
        origin = environ.get("HTTP_ORIGIN")
        foreign = origin is not None and origin.partition("://")[2] != request.host
    if foreign and request.method == "POST":
        abort(403, "requests from other sites are refused")


def refuse_long_chunked_body() -> None:
    """Werkzeug cuts a body of unknown length at the limit, silently unless it is an upload."""
    is_chunked = request.method == "POST" and request.content_length is None
    if is_chunked and request.mimetype != "multipart/form-data":
        at_limit = len(request.get_data()) == request.max_content_length
        if at_limit and request.input_stream.read(1):
            abort(413)


def host_name(host: str) -> str:
    """The name or address in a Host header, without the port."""
    if host.startswith("["):
        return host[1:].partition("]")[0]
    return host.partition(":")[0].lower().removesuffix(".")


@lru_cache
def _kind(host: str) -> str:
    """One of "loopback", "address" and "name"."""
    try:
        return "loopback" if ip_address(host).is_loopback else "address"
    except ValueError:
        return "loopback" if host.rpartition(".")[2] == "localhost" else "name"
