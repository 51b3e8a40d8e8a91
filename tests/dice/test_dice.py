from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from souboj.dice.expression import Style, roll
from souboj.dice.generator import Generator, splitmix
from souboj.dice.notation import parse_dice, read_dice
from souboj.dice.traps import Trap, parse_trap
from souboj.dice.typed import parse_typed, typed_roll
from souboj.errors import InputError, LimitError


def total(text, faces, open_pair=Style.EXPLODING):
    rest = iter(faces)
    result = roll(parse_dice(text, open_pair), lambda _: next(rest))
    assert next(rest, None) is None
    return result.total


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("k6", "1k6"),
        ("K20", "1k20"),
        ("4d10", "4k10"),
        ("lk6", "1k6"),
        (" 3 k 8 + 6 ", "3k8 + 6"),
        ("k6+", "1k6+"),
        ("d6+", "1k6+"),
        ("2k6+", "2k6+"),
        ("2k6±", "2k6±"),
        ("1k6±", "1k6±"),
        ("1k6+1", "1k6 + 1"),
        ("1k6+ +1", "1k6+ + 1"),
        ("1k6+-2", "1k6+ - 2"),
        ("1k6+1k10", "1k6 + 1k10"),
        ("k%", "k%"),
        ("1k%", "k%"),
        ("K100", "k%"),
        ("()", "1k6"),
        ("(0)", "1k10"),
        ("%(0)", "k%"),
        ("-4 + 1k6", "1k6 - 4"),
        ("−4+1k6", "1k6 - 4"),
        ("5 – 1k6", "- 1k6 + 5"),
        ("k6 × 100", "1k6 × 100"),
        ("3k6x10", "3k6 × 10"),
        ("2*k6", "1k6 × 2"),
        ("1-6", "1k6"),
        ("1–10", "1k10"),
        ("2 - 7", "1k6 + 1"),
        ("4-24", "4k6"),
        ("4–14", "2k6 + 2"),
        ("8-18", "2k6 + 6"),
        ("5-20", "3k6 + 2"),
        ("3-12", "1k10 + 2"),
        ("11-16", "1k6 + 10"),
        ("5-50", "5k10"),
        ("1-3", "1k6/2"),
        ("1-5", "1k10/2"),
        ("1-100", "k%"),
        ("1-20", "1k20"),
    ],
)
def test_notation(text, reading):
    assert str(parse_dice(text)) == reading
    assert parse_dice(reading) == parse_dice(text)


def test_what_stands_around_dice():
    assert [str(r.dice) for r in read_dice("1-6/4-24")] == ["1k6", "4k6"]
    assert [str(r.dice) for r in read_dice("2k10 až 3k10")] == ["2k10", "3k10"]
    assert [str(r.dice) for r in read_dice("1k6/2k6")] == ["1k6", "2k6"]
    assert [(str(r.dice), r.ignored) for r in read_dice("2k6+oběti")] == [("2k6+", "obeti")]
    assert [(str(r.dice), r.attributes) for r in read_dice("Int + 2k6+")] == [("2k6+", ("Int",))]
    assert [(str(r.dice), r.attributes) for r in read_dice("2k6+Sil")] == [("2k6", ("Sil",))]
    assert [(str(r.dice), r.band) for r in read_dice("2k10 01-33")] == [("k%", (1, 33))]


def test_how_dice_open():
    assert total("1k6+", [6, 6, 2]) == 14
    assert total("1k6+1", [6]) == 7
    assert total("2k6+", [6, 1, 3]) == 10
    assert total("2k6+", [6, 1], Style.TWO_WAY) == 7
    assert total("2k6+", [6, 6, 4, 6, 1], Style.TWO_WAY) == 14
    assert total("2k6+", [1, 1, 1, 3, 1, 2, 3, 5], Style.TWO_WAY) == -3
    assert [total("1-3", [face]) for face in range(1, 7)] == [1, 1, 2, 2, 3, 3]


@pytest.mark.parametrize(
    "text", ["", "k", "0k6", "k1", "k1+", "2k6 3", "abc", "2k6++", "2-8", "1k6 +x"]
)
def test_not_dice(text):
    with pytest.raises(InputError):
        parse_dice(text)


@pytest.mark.parametrize(
    "text", ["1001k6", "600k6+600k6", "k" + "9" * 900, "1+" * 600 + "1", "1-1000000"]
)
def test_limits(text):
    assert len(roll(parse_dice("1000k6"), Generator(1)).faces) == 1000
    with pytest.raises(LimitError):
        parse_dice(text)


@given(st.text("0123456789kKd%+-–±x×/() l", max_size=20))
def test_any_text_is_dice_or_an_input_error(text):
    with suppress(InputError):
        for reading in read_dice(text):
            result = roll(reading.dice, Generator(7))
            assert len(result.faces) >= sum(pool.count for pool in reading.dice.pools)


@pytest.mark.parametrize(
    ("dice", "typed", "result"),
    [
        ("1k6+", "6+3", 9),
        ("1k6+", "9", 9),
        ("1k6+", "6+6+1", 13),
        ("2k6+", "6", 6),
        ("2k6+", "9+2", 11),
        ("1k10", "0", 10),
        ("k%", "00", 100),
        ("1k6+2", "4", 6),
        ("2k6±", "−3", -3),
        ("2k6±", "6+6+4+1", 13),
    ],
)
def test_typed_rolls(dice, typed, result):
    assert typed_roll(parse_dice(dice), parse_typed(typed)).total == result


@pytest.mark.parametrize(
    ("dice", "typed"),
    [
        ("1k6+", "6"),
        ("1k6+", "12"),
        ("1k6+", "0"),
        ("1k6+", "3+3"),
        ("1k6+", "6+6"),
        ("1k6", "7"),
        ("2k6", "1"),
        ("2k6", "13"),
        ("2k6", "7+1"),
        ("k%", "101"),
        ("2k6±", "6+6"),
        ("1k6", "x"),
    ],
)
def test_rolls_that_the_dice_cannot_give(dice, typed):
    with pytest.raises(InputError):
        typed_roll(parse_dice(dice), parse_typed(typed))


@pytest.mark.parametrize(
    ("text", "trap"),
    [
        ("Odl − 8 ~ polibek/mdloby", Trap(("constitution",), 8, "polibek", "mdloby")),
        ("Roz ~ 8 ~ úspěch/neúspěch", Trap(("level_difference",), 8, "úspěch", "neúspěch")),
        ("Sil + Odl - 16 - nic/sražení", Trap(("strength", "constitution"), 16, "nic", "sražení")),
        ("past 8 (Obr)", Trap(("dexterity",), 8)),
    ],
)
def test_traps(text, trap):
    assert parse_trap(text) == trap


def test_the_generator_is_splitmix64():
    # The published outputs for the seed 1234567.
    assert [splitmix(1234567, n) for n in range(3)] == [
        6457827717110365317,
        3203168211198807973,
        9817491932198370423,
    ]


def test_the_generator_is_fair():
    generator = Generator(42)
    counts = Counter(generator(6) for _ in range(60_000))
    chi_squared = sum((counts[face] - 10_000) ** 2 / 10_000 for face in range(1, 7))
    assert chi_squared < 20.5  # p = 0.001 at five degrees of freedom


@pytest.mark.parametrize("faces", ["6+6", "1+1", "6+6+4"])
def test_a_pair_that_goes_on_asks_for_the_next_die(faces):
    with pytest.raises(InputError, match="needs another die"):
        typed_roll(parse_dice("2k6±"), parse_typed(faces))


def test_only_a_plus_that_touches_the_dice_opens_them_before_a_sign():
    assert (total("1k6 + -1", [6]), total("1k6+ -1", [6, 2])) == (5, 7)
