"""Invitation codes, and the links that carry them."""

import re
import secrets
from urllib.parse import urlsplit

from attrs import frozen

DEFAULT_PORT = 8642
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
"""Crockford's base 32, which leaves out the letters that are mistaken for digits."""
CODE_LENGTH = 12

_MISREAD = str.maketrans("OIL", "011")


class BadInvitationError(ValueError):
    pass


@frozen
class Invitation:
    url: str
    """The server's address, as `http://HOST:PORT`."""
    code: str

    def __str__(self) -> str:
        return f"{self.url}/#{self.code}"

    @property
    def socket_url(self) -> str:
        return "ws" + self.url.removeprefix("http") + "/"


def tidy_code(typed: str) -> str:
    """A code as it is stored and printed, whatever its case, spaces and dashes."""
    bare = re.sub(r"[\s\-\u2010-\u2015]", "", typed).upper().translate(_MISREAD)
    return "-".join(bare[start : start + 4] for start in range(0, len(bare), 4))


def new_code() -> str:
    return tidy_code("".join(secrets.choice(ALPHABET) for _ in range(CODE_LENGTH)))


def looks_like_code(typed: str) -> bool:
    bare = tidy_code(typed).replace("-", "")
    return len(bare) == CODE_LENGTH and set(bare) <= set(ALPHABET)


def server_url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def read_invitation(text: str) -> Invitation:
    """Read `http://HOST:PORT/#CODE`, `HOST CODE` or `HOST:PORT CODE`."""
    text = text.strip().strip("<>\"'().,;")
    address, _, code = text.partition("#" if "#" in text else " ")
    if not code.strip():
        raise BadInvitationError(
            "An invitation needs both an address and a code, such as "
            "http://127.0.0.1:8642/#K7QM-2XPD-9HTA or 127.0.0.1 K7QM-2XPD-9HTA."
        )
    if not looks_like_code(code):
        raise BadInvitationError(
            "That is not an invitation code. A code is twelve letters and digits, "
            "such as K7QM-2XPD-9HTA."
        )
    return Invitation(read_address(address.strip()), tidy_code(code))


def read_address(address: str) -> str:
    linked = "://" in address
    try:
        parts = urlsplit(address if linked else f"http://{address}")
        port = parts.port
        (parts.hostname or "").encode("idna")
    except ValueError:
        raise BadInvitationError(f"Cannot read the address '{address}'.") from None
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.username:
        raise BadInvitationError(f"The address '{address}' should be HOST or http://HOST:PORT.")
    place = parts.netloc if linked or port is not None else f"{parts.netloc}:{DEFAULT_PORT}"
    return f"{parts.scheme}://{place}{parts.path.rstrip('/')}"
