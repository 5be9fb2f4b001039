"""Names and chat: kept as plain text, with rude words starred out."""

import itertools
import re
import unicodedata
from collections.abc import Iterable
from pathlib import Path

from game.printable import masked

# The original's clients put names and chat into their pages as HTML, so markup becomes its look-alike.
_HARMLESS = str.maketrans("<>\"'", "\u2039\u203a\u201d\u2019")
_DISGUISES = {"a": "a4@", "e": "e3", "i": "i1!", "l": "l1", "o": "o0", "s": "s5$", "t": "t7"}


def _bare(text: str) -> str:
    """Small letters with no accents, one for one."""
    return "".join(unicodedata.normalize("NFKD", letter)[0].lower()[0] for letter in text)


def _pattern(entry: str) -> str:
    runs = ((letter, len(list(run))) for letter, run in itertools.groupby(_bare(entry.strip("* "))))
    letters = r"[._*-]?".join(
        f"[{re.escape(_DISGUISES.get(letter, letter))}]{{{count},{count + 3}}}" for letter, count in runs
    )
    before = "" if entry.startswith("*") else r"(?<![^\W\d_])"
    return before + letters + (r"[^\W\d_]*" if entry.endswith("*") else r"(?![^\W\d_])")


class Words:
    def __init__(self, extra: Iterable[str] = ()) -> None:
        entries = [*Path(__file__).with_name("words.txt").read_text("utf-8").split(), *extra]
        self._rude = re.compile("|".join(_pattern(entry) for entry in entries if entry.strip("* ")))

    def clean(self, text: str, most: int) -> str:
        text = " ".join(unicodedata.normalize("NFC", text[: 4 * most]).split())
        text = masked(text, "")[:most].strip()
        letters = list(text)
        # Also each part of a name such as BigWord, which has no space to end a word at.
        parts = [found.span() for found in re.finditer(r"[A-Z]?[a-z]+", text)]
        bare = _bare(text)
        for start, end in ((0, len(text)), *parts):
            for found in self._rude.finditer(bare[start:end]):
                if any(map(str.isalpha, found[0])):  # A number is never a word.
                    letters[start + found.start() : start + found.end()] = "*" * len(found[0])
        return "".join(letters).translate(_HARMLESS)
