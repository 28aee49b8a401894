"""Cutting and wrapping keep every grapheme whole."""

from hypothesis import given, settings
from hypothesis import strategies as st

from gmdash.core.text.message import Span, plain
from gmdash.terminal.lines import fit, width_of, wrap

# Each grapheme, and the cells that it takes.
CELLS = {
    "a": 1,
    "é": 1,
    "q" + "\u0301" * 20: 1,
    "龍": 2,
    "🇫🇷": 2,
    "👍🏽": 2,
    "👨\u200d👩\u200d👧\u200d👦": 2,
    "❤\ufe0f": 2,
    "b\u200d": 1,
}
WORDS = st.lists(st.lists(st.sampled_from(list(CELLS)), max_size=8), max_size=4)


def leading(pieces, width):
    while sum(map(CELLS.get, pieces)) > width:
        pieces = pieces[:-1]
    return pieces


@settings(max_examples=200)
@given(WORDS, st.integers(1, 20))
def test_a_line_is_cut_after_the_last_grapheme_that_fits(words, width):
    pieces = [piece for word in words for piece in word]
    line = fit([Span("".join(word)) for word in words], width)
    kept = pieces if leading(pieces, width) == pieces else [*leading(pieces, width - 1), "…"]
    assert (plain(line).rstrip(" "), width_of(line)) == ("".join(kept), width)


@settings(max_examples=200)
@given(WORDS.filter(any), st.integers(2, 9))
def test_a_long_word_is_wrapped_between_graphemes(words, width):
    pieces = [piece for word in words for piece in word]
    for row in wrap([Span("".join(word)) for word in words], width):
        expected = leading(pieces, width)
        assert plain(row) == "".join(expected)
        pieces = pieces[len(expected) :]
    assert not pieces


def test_a_line_that_just_fits_before_a_line_feed_is_not_broken():
    assert list(map(plain, wrap([Span("龍 ab\n\ncd")], 5))) == ["龍 ab", "", "cd"]
