#!/usr/bin/env python3
"""Cuts the embedded fonts from Debian's fonts-inter and fonts-noto-cjk. Needs fonttools.

Each Chinese font keeps the everyday characters of its script, so that names show without system fonts,
and every character of its translations. Run this when the test for missing glyphs fails.
"""

from pathlib import Path

from fontTools import subset
from fontTools.ttLib import TTFont

ROOT = Path(__file__).resolve().parent.parent
INSTALLED = Path("/usr/share/fonts/opentype")
NOTO = INSTALLED / "noto/NotoSansCJK-Regular.ttc"
NOTO_SC, NOTO_TC = 2, 3  # Indices in the collection.
LATIN = "".join(map(chr, [*range(0x20, 0x7F), *range(0xA0, 0x180)])) + "–—‘’“”•…‹›€←↑→↓↔↕↺↻−≈≤≥∞✓✗★▲▼◀▶●○■□⇧"
PUNCTUATION = "、。〈〉《》「」『』【】！（），：；？～\u3000"
LANGUAGE_NAMES = "简体中文繁體"


def decoded(encoding: str, first: int, last: int) -> str:
    """The characters of a two-byte encoding from one code to another."""
    characters = (code.to_bytes(2, "big").decode(encoding, "replace") for code in range(first, last + 1))
    return "".join(character for character in characters if len(character) == 1)


def translations(tag: str) -> str:
    files = [*ROOT.glob(f"locales/{tag}/*.ftl"), *ROOT.glob(f"crates/*/locales/{tag}/*.ftl")]
    return "".join(file.read_text(encoding="utf-8") for file in files)


def cut(source: Path, index: int, characters: set[str], features: list[str], target: str) -> None:
    options = subset.Options(layout_features=features, hinting=False, notdef_outline=True, name_IDs=[0, 1, 2, 13, 14])
    options.drop_tables += ["vhea", "vmtx", "VORG", "BASE"]
    font = TTFont(source, fontNumber=index, recalcTimestamp=False)
    subsetter = subset.Subsetter(options)
    subsetter.populate(unicodes=[ord(character) for character in characters])
    subsetter.subset(font)
    font.save(ROOT / target)


def main() -> None:
    for weight in ["Medium", "Bold"]:
        target = f"crates/kit/fonts/inter-{weight.lower()}.otf"
        cut(INSTALLED / f"inter/Inter-{weight}.otf", -1, set(LATIN), ["kern", "tnum"], target)
    scripts = [(NOTO_SC, "zh-Hans", decoded("gb2312", 0xB0A1, 0xD7F9)), (NOTO_TC, "zh-Hant", decoded("big5", 0xA440, 0xC67E))]
    for index, tag, everyday in scripts:
        characters = set(everyday + PUNCTUATION + LANGUAGE_NAMES + translations(tag)) - set(LATIN)
        cut(NOTO, index, characters, [], f"fonts/noto-sans-{tag}.otf")
    cut(NOTO, NOTO_SC, set(LANGUAGE_NAMES), [], "fonts/noto-sans-language-names.otf")


if __name__ == "__main__":
    main()
