"""Cuts the bundled fonts out of Noto Sans CJK SC. Needs Debian's fonts-noto-cjk, or its folder.

python tools/make_fonts.py [FOLDER]
"""

import sys
from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ASSETS = Path(__file__).resolve().parent.parent / "assets"
SIMPLIFIED_CHINESE = 2  # its face in the collection
SYMBOLS = "←↑→↓↔★☆●○◆◇■□▲△▼▽▶◀♠♣♥♦♪☀☁☂✓×÷±∞…–—‘’“”‹›•·€、。，：；！？（）《》「」【】＝＂［］"


def common_characters() -> str:
    """The 3,755 characters of GB 2312's first level."""
    codes = (bytes([row, column]) for row in range(0xB0, 0xD8) for column in range(0xA1, 0xFF))
    return "".join(code.decode("gb2312", errors="ignore") for code in codes)


def main(folder: Path) -> None:
    latin = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x180)]))
    greek_and_cyrillic = "".join(map(chr, [*range(0x391, 0x3CA), *range(0x401, 0x452)]))
    files = [*ASSETS.glob("locales/*.toml"), *ASSETS.parent.glob("game/features/*/locales/*.toml")]
    locales = "".join(path.read_text("utf-8") for path in files)
    for weight in ("Regular", "Bold"):
        source = folder / f"NotoSansCJK-{weight}.ttc"
        font = TTFont(source, fontNumber=SIMPLIFIED_CHINESE, recalcTimestamp=False)
        options = subset.Options(layout_features=[], name_IDs=["*"], notdef_outline=True)
        cutter = subset.Subsetter(options)
        cutter.populate(text=latin + greek_and_cyrillic + SYMBOLS + common_characters() + locales)
        cutter.subset(font)
        font.save(ASSETS / "fonts" / f"NotoSansSC-{weight}.otf")


if __name__ == "__main__":
    main(Path(sys.argv[1] if len(sys.argv) > 1 else "/usr/share/fonts/opentype/noto"))
