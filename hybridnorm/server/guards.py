"""The checks that every request passes before it reaches a page or the API."""

from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address

from flask import abort, request


def refuse_other_hosts(allowed: set[str], behind_proxy: bool) -> None:
    """A site can point its own name at 127.0.0.1, and its pages may then use a server there."""
    # WSGI servers give the address that they listen on as SERVER_NAME.
    is_private = _is_loopback(request.environ.get("SERVER_NAME", "")) and not behind_proxy
    if not is_private and not allowed:
        return
    name = host_name(request.host if behind_proxy else request.headers.get("Host", "localhost"))
    if not (name in allowed or _is_loopback(name) or _address(name)):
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


def _address(name: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        return ip_address(name)
    return None


def _is_loopback(name: str) -> bool:
    if name == "localhost" or name.endswith(".localhost"):
        return True
    address = _address(name)
    return address is not None and address.is_loopback
