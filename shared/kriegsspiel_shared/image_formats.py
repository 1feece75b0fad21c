"""Recognising PNG, JPEG and WebP: the pictures that a scenario may show under its map."""

import re

_BEGINNINGS = {
    "image/png": rb"\x89PNG\r\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/webp": rb"RIFF.{4}WEBP",
}


def picture_type(data: bytes) -> str | None:
    return next((kind for kind, start in _BEGINNINGS.items() if re.match(start, data, re.S)), None)
