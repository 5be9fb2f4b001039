"""JSON5 text to its value, with the slips that people make in it put into words.

The `json5` library takes 10 microseconds a letter. So the usual JSON5 is spelt as JSON for the standard
library, and `json5` gets only the rare forms that this refuses.
"""

import json
import re
from typing import Any

from game.report import MOST_LINES, Report

DEEPEST, LONGEST_HEX = 40, 100
# Each of these also matches when it is never closed, so that no stretch of text is searched twice.
_COMMENT = r"//[^\n\u2028\u2029]*+|/\*.*?(?:\*/|\Z)"
_TEXT = r"""(?P<quote>["'])(?P<inside>(?:[^\\\n"']++|\\.|(?!(?P=quote))["'])*+)(?P<closed>(?P=quote))?"""
_ODD_SPACE = r"\v\f\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000\ufeff"
_WORD = rf"(?:[\w$\\]|[^\0-\x7f{_ODD_SPACE}])++"
_GAP = rf"(?:[\s{_ODD_SPACE}]++|{_COMMENT})*+"
_TOKEN = re.compile(
    rf"(?P<hex>0[xX][0-9a-fA-F]++)|(?![ \n\d:])(?:(?:{_TEXT}|(?P<word>{_WORD}))(?P<key>(?={_GAP}:))?"
    rf"|(?P<opens>[{{\[])(?P<stray>(?={_GAP},))?|(?P<closes>[}}\]])"
    rf"|,(?={_GAP}[}}\]])|{_COMMENT}|[{_ODD_SPACE}]++)",
    re.DOTALL | re.ASCII,
)
_ESCAPE = re.compile(r'\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|x\w\w|.)|"', re.DOTALL)
_IN_JSON = {'"': '\\"', "\\'": "'", "\\\n": ""}
_NO_LETTER = re.compile(r"\\(0|x00|u0000|u[dD][89a-fA-F]\w\w)")
_PATH = re.compile(r"[A-Za-z]:\\.*|.*\.[A-Za-z]\w{1,3}")
_WRONG, _RARE = "?", "+"
"""JSON stops at both. The first marks a sure mistake, and the second a form that `json5` may know."""
_MAY_BE_JSON5 = re.compile(r"[-+.\\]|(?<=\\)u")
_CURLY = r"[\u2018-\u201f\xab\xbb]"
_BACKSLASH = "In a path, write / or \\\\ for each \\."
_SLIPS = (
    (_CURLY, "Curly quotes do not count as quotes. Type \" or '."),
    (r"^```", "Remove this line, and the one like it at the end."),
    (r"^\{\\rtf", "This is rich text. Save the file again as plain text."),
    (r"[\u200b-\u200f\u2060\xad]", "There is an invisible letter in this line. Type the line again."),
    (r"\\", _BACKSLASH),
    (r"""["']""", 'A quote is never closed. Keep a text on one line, and put one that has \' between " ".'),
    (r"#", "A comment starts with //."),
    (r"=", "Write key: value, with a colon."),
    (r";", "Put a comma between values."),
    (r"\b(True|False|TRUE|FALSE|None|Null|NULL)\b", "Write true, false and null in small letters."),
    (r":\s*\d++,\d", "Write a fraction with a point, as in 1.5."),
    (r":\s*0\d", "Leave out the 0 in front, or put the value in quotes."),
    (r":\s*(?!true|false|null|0[xX])[\d.]*+[^\W\d]|:\s*\d++\.\d++\.", "Put quotes round a text."),
)
_USUAL_FIX = "Look for a missing comma, quote or bracket just before it."


def line_at(text: str, index: int) -> str:
    return f"line {text.count(chr(10), 0, index) + 1}"


class _MistakeError(Exception):
    """Holds the place and the cause."""


class _Speller:
    """Spells each token as JSON does, and notes what is wrong although it parses."""

    def __init__(self) -> None:
        self.faults: list[tuple[int, str]] = []
        self.warnings: list[tuple[int, str]] = []
        self._keys: list[set[str]] = [set()]

    def __call__(self, token: re.Match[str]) -> str:
        if token["opens"]:
            self._keys.append(set())
            if len(self._keys) > DEEPEST + 1:
                cause = f"brackets are nested too deeply: the limit is {DEEPEST}."
                raise _MistakeError(line_at(token.string, token.start()), cause)
            return token[0] if token["stray"] is None else token[0] + _WRONG
        if token["closes"]:
            del self._keys[max(1, len(self._keys) - 1) :]
            return token[0]
        if token["quote"] or token["word"]:
            return self._words(token)
        if token["hex"]:
            if len(token[0]) > LONGEST_HEX:
                raise _MistakeError(line_at(token.string, token.start()), "this number is too long.")
            return f" {int(token[0], 16)} "
        return _WRONG if token[0].startswith("/*") and not token[0][2:].endswith("*/") else " "

    def _words(self, token: re.Match[str]) -> str:
        inside = token["word"] or token["inside"]
        if not (token["closed"] or (token["word"] and inside.replace("$", "_").isidentifier())):
            return _WRONG if token["quote"] or re.search(_CURLY, inside) else _RARE
        if token["key"] is not None:
            if inside in self._keys[-1]:
                self.faults.append((token.start(), f"Duplicate key {inside[:40]!r}. Keep one."))
            self._keys[-1].add(inside)
        elif token["word"]:
            return inside
        if "\\" in inside:
            self._check_escapes(inside, token.start())
        return f'"{_ESCAPE.sub(lambda found: _IN_JSON.get(found[0], found[0]), inside)}"'

    def _check_escapes(self, inside: str, at: int) -> None:
        escapes = _ESCAPE.findall(inside)
        meant = "ux" if _PATH.fullmatch(inside) else "uxnrt"
        if bad := next(filter(_NO_LETTER.fullmatch, escapes), None):
            self.faults.append((at, f"{bad} stands for no letter. {_BACKSLASH}"))
        elif odd := next((e for e in escapes if e[1:2].isalpha() and e[1] not in meant), None):
            self.warnings.append((at, f"the backslash in {odd} is not read as one. {_BACKSLASH}"))


def parse(text: str, report: Report) -> Any:
    """After a fault, which goes in the report, the value is None."""
    speller = _Speller()
    try:
        value = _load(text, _TOKEN.sub(speller, text))
    except _MistakeError as error:
        report.fault(*error.args)
        return None
    except (ValueError, RecursionError) as error:
        report.fault("", f"{str(error).partition(';')[0]}.")
        return None
    for note, found in ((report.fault, speller.faults), (report.warn, speller.warnings)):
        for at, cause in found[: MOST_LINES + 1]:
            note(line_at(text, at), cause)
    return None if speller.faults else value


def _load(text: str, as_json: str) -> Any:
    try:
        return json.loads(as_json, strict=False)
    except json.JSONDecodeError as error:
        if not as_json.strip():
            raise _MistakeError("", "the file is empty.") from None
        if not _MAY_BE_JSON5.match(as_json, error.pos):
            raise _mistake(text, _as_typed(text, error.pos)) from None
    import json5

    try:
        return json5.loads(text, allow_duplicate_keys=False)
    except ValueError as error:
        if not (found := re.fullmatch(r"<string>:(\d+) .* at column (\d+)", str(error), re.DOTALL)):
            raise
        before = text.split("\n")[: int(found[1]) - 1]
        raise _mistake(text, sum(len(line) + 1 for line in before) + int(found[2]) - 1) from None


def _as_typed(text: str, at: int) -> int:
    """Where a place in the JSON spelling is in the text."""
    speller = _Speller()
    for token in _TOKEN.finditer(text):
        if at < token.start() + (length := len(speller(token))):
            return min(at, token.start())
        at += len(token[0]) - length
    return at


def _mistake(text: str, at: int) -> _MistakeError:
    start = text.rfind("\n", 0, at) + 1
    line, column = text[start:].partition("\n")[0], at - start

    def blank(token: re.Match[str]) -> str:
        """Leaves what could be the slip: all but comments, and the texts that the mistake is not in."""
        fine = token[0].startswith("/") or (token["closed"] and not token.start() < column < token.end())
        return "~" * len(token[0]) if fine else token[0]

    near = _TOKEN.sub(blank, line)[max(0, column - 40) : column + 40]
    fix = next((fix for slip, fix in _SLIPS if re.search(slip, near)), _USUAL_FIX)
    what = repr(text[at]) if text[at:] else "end of the file"
    return _MistakeError(f"{line_at(text, at)}, column {column + 1}", f"unexpected {what}. {fix}")
