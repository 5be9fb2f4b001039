"""JSON5 text to its value, with the slips that people make in it put into words."""

import itertools
import re
from collections.abc import Iterator
from typing import Any

import pyjson5

from game.report import MOST_LINES, Report

DEEPEST, LONGEST_NUMBER = 40, 100
# Each of these also matches when it is never closed, so that no stretch of text is searched twice.
_COMMENT = r"//[^\n\u2028\u2029]*+|/\*.*?(?:\*/|\Z)"
_TEXT = r"""(?P<quote>["'])(?P<inside>(?:[^\\\n"']++|\\.|(?!(?P=quote))["'])*+)(?P<closed>(?P=quote))?"""
_TOKEN = re.compile(
    rf"""(?:{_TEXT}|(?P<word>[^\s\ufeff{{}}\[\],:/"']++))(?P<key>(?=(?:[\s\ufeff]++|{_COMMENT})*+:))?"""
    rf"|[{{}}]|{_COMMENT}",
    re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|x\w\w|.)", re.DOTALL)
_NO_LETTER = re.compile(r"\\(0|x00|u0000|u[dD][89a-fA-F]\w\w)")
_PATH = re.compile(r"[A-Za-z]:\\.*|.*\.[A-Za-z]\w{1,3}")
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


def parse(text: str, report: Report) -> Any:
    """After a fault, which goes in the report, the value is None."""
    faults = len(report.faults)
    try:
        value = pyjson5.decode(text, DEEPEST)
    except pyjson5.Json5DecoderException as error:
        report.fault(*_explain(text, error.message or ""))
        return None
    for at, cause, grave in itertools.islice(_misreadings(text), MOST_LINES + 1):
        (report.fault if grave else report.warn)(line_at(text, at), cause)
    return None if report.faults[faults:] else value


def _misreadings(text: str) -> Iterator[tuple[int, str, bool]]:
    """What parses, but is not what was meant: its place, the cause, and whether that is sure."""
    keys: list[set[str]] = [set()]
    for token in _TOKEN.finditer(text):
        at, words = token.start(), token["word"] or token["inside"] or ""
        if token[0] == "{":
            keys.append(set())
        elif token[0] == "}":
            keys.pop()
        elif token["key"] is not None:
            if words in keys[-1]:
                yield at, f"Duplicate key {words[:40]!r}. Keep one.", True
            keys[-1].add(words)
        elif token["word"] and len(words) > LONGEST_NUMBER:
            yield at, "this number is too long.", True
        if "\\" in words:
            escapes, meant = _ESCAPE.findall(words), "ux" if _PATH.fullmatch(words) else "uxnrt"
            if bad := next(filter(_NO_LETTER.fullmatch, escapes), None):
                yield at, f"{bad} stands for no letter. {_BACKSLASH}", True
            elif odd := next((e for e in escapes if e[1:2].isalpha() and e[1] not in meant), None):
                yield at, f"the backslash in {odd} is not read as one. {_BACKSLASH}", False


def _explain(text: str, message: str) -> tuple[str, str]:
    """The place and the cause, from the library's message, which counts letters from 1."""
    found = re.search(r"near (\d+)", message)
    at = max(0, int(found[1]) - 1) if found else 0
    if message.startswith("No JSON data"):
        return "", "the file is empty."
    if message.startswith("Maximum nesting"):
        return line_at(text, at), f"brackets are nested too deeply: the limit is {DEEPEST}."
    if re.match(r"Unclosed b'(object|array|comment)", message):
        return line_at(text, at), "the file ends before what opens here is closed."
    start = text.rfind("\n", 0, at) + 1
    line, column = text[start:].partition("\n")[0], at - start

    def blank(token: re.Match[str]) -> str:
        """Leaves what could be the slip: all but comments, and the texts that the mistake is not in."""
        fine = token[0].startswith("/") or (token["closed"] and not token.start() < column < token.end())
        return "~" * len(token[0]) if fine else token[0]

    near = _TOKEN.sub(blank, line)[max(0, column - 40) : column + 40]
    fix = next((fix for slip, fix in _SLIPS if re.search(slip, near)), _USUAL_FIX)
    return f"{line_at(text, at)}, column {column + 1}", f"unexpected {text[at : at + 1]!r}. {fix}"
