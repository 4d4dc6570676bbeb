"""The images that go beside a document, under names that the user did not choose.

Each ends in a checksum, which tells an image of ours from somebody's own or an edited one.
"""

import os
from hashlib import sha256
from pathlib import Path

from stepwise.saving import output

_SIGNATURE = b"\n<!-- Stepwise "


def signed(svg: bytes) -> bytes:
    """The image, followed by a comment that holds its checksum."""
    return svg + _SIGNATURE + sha256(svg).hexdigest()[:16].encode() + b" -->\n"


def require_replaceable(path: Path, new: bytes) -> None:
    """Refuse unless `path` is free, or holds an unedited image of ours or the new image."""
    if not os.path.lexists(path):
        return
    with output.writing(path):
        # Git may have changed the ends of lines.
        old = path.read_bytes().replace(b"\r\n", b"\n") if path.is_file() else b""
    if old != signed(old.partition(_SIGNATURE)[0]) and signed(old) != new:
        raise output.in_the_way(path)
