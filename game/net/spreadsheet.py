"""CSV that a spreadsheet opens as it is meant: in UTF-8, and with no cell run as a formula."""

import codecs
import csv
import io
from collections.abc import Iterable, Sequence


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")) else cell


def more_rows(rows: Iterable[Sequence[object]]) -> bytes:
    text = io.StringIO()
    # Quoted, or a spreadsheet that splits at semicolons would find a formula in the middle of a cell.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_inert, row) for row in rows)
    return text.getvalue().encode(errors="replace")


def spreadsheet(rows: Iterable[Sequence[object]]) -> bytes:
    return codecs.BOM_UTF8 + more_rows(rows)
