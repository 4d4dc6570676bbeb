"""Hand a scene to the template of a format."""

import base64
import struct
import zlib
from textwrap import wrap

from stepwise.typesetting.pictures import lettering
from stepwise.typesetting.pictures.scene import Picture, Point, Raster
from stepwise.typesetting.templating import environment

TIKZ_PREAMBLE = r"\usepackage{tikz}"


def to_svg(picture: Picture, lang: str) -> str:
    """Return SVG for a file or for inlining. It has no ids, so a page may hold any number."""
    return _drawn("svg", picture, lang=lang, lettering=lettering, png=_png)


def to_tikz(picture: Picture) -> str:
    """Return TikZ at the picture's own size, or scaled to `\\linewidth` if that is narrower."""
    return _drawn("tikz", picture, deflated=_deflated)


def _drawn(format: str, picture: Picture, **values: object) -> str:
    template = environment().get_template(f"figures/{format}.jinja")
    return template.render(picture=picture, kind=_kind, n=_number, xy=_pair, **values).strip()


def _kind(shape: object) -> str:
    return type(shape).__name__


def _number(value: float) -> str:
    return f"{round(value, 2) + 0.0:g}"


def _pair(point: Point) -> str:
    return f"{_number(point[0])},{_number(point[1])}"


def _png(raster: Raster) -> str:
    def chunk(name: bytes, body: bytes) -> bytes:
        return struct.pack(f">I{4 + len(body)}sI", len(body), name + body, zlib.crc32(name + body))

    header = struct.pack(">II5B", len(raster.rows[0]), len(raster.rows), 8, 0, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in raster.rows))
    chunks = chunk(b"IHDR", header) + chunk(b"IDAT", pixels) + chunk(b"IEND", b"")
    return base64.b64encode(b"\x89PNG\r\n\x1a\n" + chunks).decode()


def _deflated(raster: Raster) -> str:
    return "\n".join(wrap(zlib.compress(b"".join(raster.rows)).hex(" ", 48), 96))
