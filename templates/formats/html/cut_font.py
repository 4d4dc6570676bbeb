"""Cut the HTML format's font from Latin Modern Math. Needs fonttools and brotli.

python templates/formats/html/cut_font.py latinmodern-math.otf
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

TARGET = Path(__file__).with_name("math.woff2")
NAME = "StepwiseMath"
NAME_RECORDS = (1, 3, 4, 6, 16)
CHARACTERS = (
    "20-7e,a0-ff,131,237,2c6-2dd,300-338,391-3f5,"  # Latin, accents and Greek
    "2010-2064,20d7,2102-2138,2190-21d5,21a6,2200-22ff,2308-230b,23de-23df,25a0-25a1,"
    "27c2,27e8-27e9,27f5-27fc,2a00-2a02,2a7d-2a7e,2aaf-2ab0,"  # signs, arrows and brackets
    "1d400-1d4b5,1d538-1d550,1d5a0-1d5b9,1d6a4-1d755,1d7ce-1d7d9"  # mathematical alphabets
)


def main(source: str) -> None:
    font = TTFont(source, recalcTimestamp=False)
    # MathML sets a prime as a superscript, where the font's raised one would be raised twice.
    primes = {code: font.getBestCmap()[code] + ".st" for code in map(ord, "′″‴")}
    for table in font["cmap"].tables:
        if table.isUnicode():
            table.cmap.update(primes)
    cutter = subset.Subsetter(subset.Options(layout_features=["dtls"], hinting=False))
    cutter.populate(unicodes=subset.parse_unicodes(CHARACTERS))
    cutter.subset(font)
    for record in font["name"].names:
        if record.nameID in NAME_RECORDS:
            record.string = NAME
    font["CFF "].cff.fontNames = [NAME]
    font.flavor = "woff2"
    font.save(TARGET)


if __name__ == "__main__":
    main(*sys.argv[1:])
