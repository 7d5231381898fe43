import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bouton


def states(text):
    return [component.state for component in bouton.position(text)]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("1_000_000", 10**6),
        ("10^18", 10**18),
        ("10**23", 10**23),
        ("1e23", 10**23),
        ("1E+18", 10**18),
        ("2.5e3", 2500),
        ("1.3E+01", 13),
        ("3.000000000000000000e+00", 3),
        ("3.0", 3),
        ("10^18+1", 10**18 + 1),
        ("2^60-1", 2**60 - 1),
        ("2*10^9-3*2", 2 * 10**9 - 6),
        ("007", 7),
        ("1^99999999999", 1),
        pytest.param("9" * 5000, 10**5000 - 1, id="5000 digits"),
    ],
)
def test_numbers(text, number):
    assert states(f"nim {text}") == [number]


@pytest.mark.parametrize(
    ("text", "heaps"),
    [
        ("NIM 3,4,5", [3, 4, 5]),
        ("nim [3, 4, 5]", [3, 4, 5]),
        ("nim 3; 4; 5", [3, 4, 5]),
        ("nim 100,200", [100, 200]),
        ("nim 3,0", [3, 0]),
        ("sub:{4, 1, 3, 1} 9", [9]),
        ("sub:1, 3 , 4 9", [9]),
        ("Moore:2 [1, 0] [2]", [(1, 0), (2,)]),
        ("staircase [[0, 3, 1]]", [(0, 3, 1)]),
    ],
)
def test_positions(text, heaps):
    assert states(text) == heaps


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("nim 3 -4", "'-4' is negative"),
        ("nim 2^3-9", "negative"),
        ("nim 4.5", "'4.5' is not a whole number"),
        ("nim 1e-3", "not a whole number"),
        ("nim 1/2", "not a whole number"),
        ("nim 1.000", "ambiguous"),
        ("nim 1,000", "'1000' for one number, or '1 0' for several"),
        ("nim 12,345,000", "'12345000' for one"),
        ("nim 1 000 000", "'1000000' for one"),
        ("nim 1,5;2", "decimal comma"),
        ("nim 3,,4", "empty place"),
        ("nim 1.23457E+17", "rounded by a spreadsheet"),
        ("nim 10^99999999999", "limit is 100,000 digits"),
        ("nim 10^100000", "limit is 100,000 digits"),
        ("nim 1e99999999999", "limit is 100,000 digits"),
        ("nim 2^3^2", "not a number"),
        ("nim ٣", "not a number"),
        ("nim [3 4", "never closed"),
        ("nim 10^18 + 1", r"write 10\^18\+1"),
        ("nim 5 +1", r"write 5\+1"),
        ("moore:2 [1] [1] 1", "some numbers stand in brackets"),
        ("nim 3 +", "a game is missing"),
        ("nim 3 kayles 5", r"joined by \+"),
        ("nim", "needs a position"),
        ("kayels 3", "did you mean kayles"),
        ("chess 3", "no game 'chess'"),
        ("take 3", "take:M"),
        ("nim:3 3", "nothing after a colon"),
        ("take:0 5", "take of 0"),
        ("moore:0 5", "at least 1"),
        ("sub:0,2 5", "take of 0"),
        ("sub:{} 5", "empty"),
        ("sub:1,000 5", "ambiguous"),
        ("0.7x 5", "'x'"),
        ("2.7 5", "0, 4, 8 or C"),
        ("77 5", "has a point"),
    ],
)
def test_bad_text_names_its_cause(text, message):
    with pytest.raises(bouton.InputError, match=message):
        bouton.position(text)


def test_a_position_is_written_as_it_is_read():
    text = "nim 3 0 + sub:1,3 9 + 0.137 4 + moore:2 [1, 0] [2] + staircase [0, 1]"
    assert str(bouton.position(text)) == text


@settings(max_examples=500)
@given(
    st.sampled_from(["", "nim ", "sub:", "0.", "moore:2 ", "take:"]),
    st.text("0123456789 +-*^e_.,;[](){}\"':\n", max_size=14),
)
def test_any_text_is_a_position_or_an_input_error(game, rest):
    try:
        position = bouton.position(game + rest)
    except bouton.InputError as error:
        message = str(error)
    else:
        message = ""
        assert bouton.position(str(position)) == position
    assert "\n" not in message
