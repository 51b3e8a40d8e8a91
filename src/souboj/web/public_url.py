"""The address at which a tunnel or a reverse proxy offers the table."""

import re
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address

import idna

from souboj.errors import InputError
from souboj.messages import msg
from souboj.text import excerpt

_USUAL_PORTS = {"http": 80, "https": 443}
_EXAMPLE = "https://table.example.org"
_NAME = re.compile(r"(?=.{1,253}$)[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})*")
_ENDS_IN_A_NUMBER = re.compile(r"(.*\.)?([0-9]+|0x[0-9a-f]*)")


@dataclass(frozen=True)
class PublicUrl:
    """Spelled as a browser spells it, so that headers can be compared with it as they come."""

    scheme: str
    name: str
    port: int

    @property
    def is_secure(self) -> bool:
        return self.scheme == "https"

    @property
    def origin(self) -> str:
        port = "" if self.port == _USUAL_PORTS[self.scheme] else f":{self.port}"
        return f"{self.scheme}://{self.name}{port}"

    @property
    def hosts(self) -> set[str]:
        """The Host headers to accept.

        A proxy may drop the port, as nginx does, or add the usual.
        """
        return {self.name, f"{self.name}:{self.port}"}


def read_public_url(text: str) -> PublicUrl:
    text = text.strip()
    scheme, separator, rest = text.partition("://")
    if not separator or scheme.lower() not in _USUAL_PORTS:
        raise InputError(
            msg(
                "The address must begin with https:// or http://, as in {example}",
                example=_meant(rest if separator else text),
            )
        )
    url, path = _split(scheme.lower(), rest)
    if path.strip("/"):
        raise InputError(
            msg(
                "The table needs an address of its own, with nothing after the name and the port. "
                "Leave out “{path}”: {example}",
                path=excerpt(path),
                example=url.origin,
            )
        )
    return url


def _meant(rest: str) -> str:
    try:
        return _split("https", rest)[0].origin
    except InputError:
        return _EXAMPLE


def _split(scheme: str, rest: str) -> tuple[PublicUrl, str]:
    """The address, and whatever follows it."""
    authority = re.split("[/?#]", rest, maxsplit=1)[0]
    if "@" in authority:
        raise InputError(msg("Leave the user's name and password out of the address."))
    has_port = ":" in authority.rpartition("]")[2]
    host, _, port = authority.rpartition(":") if has_port else (authority, "", "")
    if port and not (re.fullmatch("[0-9]{1,5}", port) and 0 < int(port) < 2**16):
        raise InputError(
            msg("“{port}” is not a port, which is a number from 1 to 65535.", port=excerpt(port))
        )
    try:
        name = _spelled(host)
    except ValueError:
        raise InputError(
            msg(
                "“{name}” is not the name of a site. An address looks like {example}",
                name=excerpt(host),
                example=_EXAMPLE,
            )
        ) from None
    return PublicUrl(scheme, name, int(port or _USUAL_PORTS[scheme])), rest[len(authority) :]


def _spelled(host: str) -> str:
    if host.startswith("[") and host.endswith("]") and "%" not in host:
        return f"[{IPv6Address(host[1:-1])}]"
    name = host.lower() if host.isascii() else idna.encode(host, uts46=True).decode()
    name = name.removesuffix(".")
    if not _NAME.fullmatch(name):
        raise ValueError(name)
    return str(IPv4Address(name)) if _ENDS_IN_A_NUMBER.fullmatch(name) else name
