"""JSON5 text to its value, with the slips that people make in it put into words.

The `json5` library takes 10 microseconds a letter. So the usual JSON5 is spelt as JSON for the standard
library, and `json5` gets only what that refuses: the rare forms, and real mistakes.
"""

import json
import re
from typing import Any

from game.report import MOST_LINES, Report

DEEPEST = 40
# Each of these also matches when it is never closed, so that no stretch of text is searched twice.
_COMMENT = r"//[^\n\u2028\u2029]*+|/\*.*?(?:\*/|\Z)"
_TEXT = r"""(?P<quote>["'])(?P<inside>(?:[^\\\n"']++|\\.|(?!(?P=quote))["'])*+)(?P<closed>(?P=quote))?"""
_WORD = r"(?:[\w$\\]|(?u:[^\s\0-\x7f]))++"
_GAP = rf"(?:\s++|{_COMMENT})*+"
_TOKEN = re.compile(
    rf"(?=[^\s\d:]|0[xX])(?:(?:{_TEXT}|(?P<word>{_WORD}))(?P<key>(?={_GAP}:))?|(?P<hex>0[xX]\w*+)"
    rf"|(?P<opens>[{{\[])(?P<stray>(?={_GAP},))?|(?P<closes>[}}\]])|,(?={_GAP}[}}\]])|{_COMMENT})",
    re.DOTALL | re.ASCII,
)
_ESCAPE = re.compile(r'\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|x\w\w|.)|"', re.DOTALL)
_IN_JSON = {'"': '\\"', "\\'": "'", "\\\n": ""}
_NO_LETTER = re.compile(r"\\(0|x00|u0000|u[dD][89a-fA-F]\w\w)")
_PATH = re.compile(r"[A-Za-z]:\\.*|.*\.[A-Za-z]\w{1,3}")
_BACKSLASH = "In a path, write / or \\\\ for each \\."
_SLIPS = (
    (r"[\u2018-\u201f\xab\xbb]", "Curly quotes do not count as quotes. Type \" or '."),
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


class _TooDeepError(Exception):
    pass


class _Speller:
    """Spells each token as JSON does, and notes what is wrong although it parses."""

    def __init__(self) -> None:
        self.spelt_all = True
        self.faults: list[tuple[int, str]] = []
        self.warnings: list[tuple[int, str]] = []
        self._keys: list[set[str]] = [set()]

    def __call__(self, token: re.Match[str]) -> str:
        if token["opens"]:
            self._keys.append(set())
            self.spelt_all &= token["stray"] is None
            if len(self._keys) > DEEPEST + 1:
                raise _TooDeepError(token.start())
        elif token["closes"]:
            del self._keys[max(1, len(self._keys) - 1) :]
        elif token["quote"] or token["word"]:
            return self._words(token)
        elif token["hex"]:
            return f" {int(token[0], 16)} " if re.fullmatch(r"0[xX][0-9a-fA-F]{1,16}", token[0]) else "?"
        else:
            self.spelt_all &= not token[0].startswith("/*") or token[0][2:].endswith("*/")
            return " "
        return token[0]

    def _words(self, token: re.Match[str]) -> str:
        inside = token["word"] or token["inside"]
        if token["word"] and not inside.replace("$", "_").isidentifier():
            self.spelt_all = False
            return inside
        if token["key"] is not None:
            if inside in self._keys[-1]:
                self.faults.append((token.start(), f"Duplicate key {inside[:40]!r}. Keep one."))
            self._keys[-1].add(inside)
        elif token["word"]:
            return inside
        self.spelt_all &= bool(token["word"] or token["closed"])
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
        value = _load(text, _TOKEN.sub(speller, text), speller.spelt_all)
    except _TooDeepError as error:
        report.fault(line_at(text, error.args[0]), f"brackets are nested too deeply: the limit is {DEEPEST}.")
        return None
    except (ValueError, RecursionError) as error:
        if not (speller.faults and str(error).startswith("Duplicate")):  # Ours has the line.
            report.fault(*_explain(text, str(error)))
            return None
        value = None
    for note, found in ((report.fault, speller.faults), (report.warn, speller.warnings)):
        for at, cause in found[: MOST_LINES + 1]:
            note(line_at(text, at), cause)
    return None if speller.faults else value


def _load(text: str, as_json: str, spelt_all: bool) -> Any:
    if spelt_all:
        try:
            return json.loads(as_json, strict=False)
        except json.JSONDecodeError:
            pass
    import json5

    return json5.loads(text, allow_duplicate_keys=False)


def _explain(text: str, error: str) -> tuple[str, str]:
    if not re.sub(_COMMENT, "", text, flags=re.DOTALL).strip():
        return "", "the file is empty."
    if not (found := re.fullmatch(r"<string>:(\d+) (.*) at column (\d+)", error, re.DOTALL)):
        return "", f"{error.partition(';')[0]}."
    line = text.split("\n")[int(found[1]) - 1]
    column = int(found[3])

    def blank(token: re.Match[str]) -> str:
        """Leaves what could be the slip: all but comments, and texts that end before the mistake."""
        fine = token[0].startswith("/") or (token["closed"] and not token.start() < column <= token.end())
        return "~" * len(token[0]) if fine else token[0]

    near = _TOKEN.sub(blank, line)[max(0, column - 40) : column + 40]
    fix = next((fix for slip, fix in _SLIPS if re.search(slip, near)), _USUAL_FIX)
    what = found[2].replace('"\n"', "end of line")
    return f"line {found[1]}, column {column}", f"{what}. {fix}"
