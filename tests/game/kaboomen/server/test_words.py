import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.kaboomen.server.results import Result, as_csv
from game.kaboomen.server.words import Words

WORDS = Words(["Gurke*"])


@pytest.mark.parametrize("text", ["Shit", "you A$$", "s.h.i.t", "BigAss", "Scheiße", "fúuuck", "gurkenkopf"])
def test_rude_words_are_starred_out(text):
    assert "***" in WORDS.clean(text, 24)


@pytest.mark.parametrize(
    "text", ["Jürgen", "Cassandra", "Scunthorpe", "classic pass", "as I said", "P455", "Essex", "李明"]
)
def test_honest_words_are_left_alone(text):
    assert WORDS.clean(text, 24) == text


@given(st.text())
def test_whatever_is_typed_becomes_short_printable_text_with_no_markup(text):
    clean = WORDS.clean(text, 24)
    assert len(clean) <= 24
    assert clean.isprintable()
    assert not set(clean) & set("<>\"'")


def test_a_name_is_never_a_formula_in_the_results():
    row = {"place": 1, "name": "=1+1", "score": 5, "kills": 0, "deaths": 0, "boxes": 5, "bot": False}
    data = as_csv([Result("1", "today", "@Level", [row])]).decode("utf-8-sig")
    assert next(csv.DictReader(io.StringIO(data))).items() >= {"name": "'=1+1", "level": "'@Level"}.items()
