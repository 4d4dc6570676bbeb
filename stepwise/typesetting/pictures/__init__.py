"""Pictures, described once as a scene and drawn as SVG or TikZ."""

from stepwise.typesetting.pictures.scene import Picture
from stepwise.typesetting.pictures.writing import TIKZ_PREAMBLE, to_svg, to_tikz

__all__ = ["TIKZ_PREAMBLE", "Picture", "to_svg", "to_tikz"]
