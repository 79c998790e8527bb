"""Figures are written as the player's language writes them."""

import pytest

from client.screens.kit.typesetter import set_style
from client.screens.kit.writing import clock_text, ticks_text


@pytest.mark.parametrize(("language", "mark"), {"en": ".", "de": ",", "fr": ",", "es": ","}.items())
def test_a_time_takes_the_decimal_mark_of_the_language(language, mark):
    set_style(language, 1.0)
    try:
        assert (ticks_text(3735), clock_text(62.25)) == (f"1:02{mark}25", "1:02")
    finally:
        set_style("", 1.0)
