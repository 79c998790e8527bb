"""Names in scripts that the game's own fonts lack."""

import unicodedata

import pytest

from client.render import faces, lettering
from client.render.lettering import Font, LetterSheet
from client.render.right_to_left import as_set

HEBREW = "\u05e9\u05e8\u05d4"


@pytest.mark.parametrize("font", [Font.BODY, Font.HEADING])
@pytest.mark.parametrize("name", ["Жюль", "Їжак", "Δημήτρης", HEBREW])
def test_each_letter_has_a_picture_of_its_own(font, name):
    sheet, letters = LetterSheet(), {*name, "?"}
    for letter in letters:
        sheet.letter(font, letter)
    assert len({picture.tobytes() for *_, picture in sheet.placed}) == len(letters)


def test_a_font_that_is_not_installed_is_passed_over_for_one_that_is(monkeypatch):
    installed = faces.FONTS / "PatrickHand-Regular.ttf"
    monkeypatch.setitem(faces.INSTALLED, faces.sys.platform, ("absent.ttf", installed))
    names = [face.getname()[0] for face in faces._lenders.__wrapped__()]
    assert names == ["Caveat", "Liberation Sans", "Patrick Hand"]


def test_borrowed_letters_never_crowd_out_the_games_own(monkeypatch):
    monkeypatch.setattr(lettering, "SHEET_HEIGHT", lettering.OWN_HEIGHT + 100)
    sheet = LetterSheet()
    first, *_, last = (sheet.letter(Font.BODY, chr(code)) for code in range(0x400, 0x460))
    assert first != last == sheet.letter(Font.BODY, "?")
    assert sheet.letter(Font.HEADING, "A").size


def test_hebrew_runs_from_the_right_within_a_line_that_runs_from_the_left():
    assert as_set(f"Go, {HEBREW} \u05d1 12!") == f"Go, \u05d1 {HEBREW[::-1]} 12!"


def test_arabic_letters_are_joined():
    seen, lam, alef, meem = "\u0633\u0644\u0627\u0645"
    assert [unicodedata.name(it) for it in as_set(seen + lam + alef + meem)] == [
        "ARABIC LETTER MEEM ISOLATED FORM",
        "ARABIC LIGATURE LAM WITH ALEF FINAL FORM",
        "ARABIC LETTER SEEN INITIAL FORM",
    ]
