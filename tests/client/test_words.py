"""Text goes through gettext, and a player's own text stays as written."""

from pathlib import Path

from babel.messages.extract import extract_from_dir

import client
from client import words

GERMAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "Play"
msgstr "Loslegen, Süße"
"""


def test_a_language_is_read_from_its_catalogue_with_english_behind_it(tmp_path, monkeypatch):
    for language, text in (("de", GERMAN), ("en", 'msgid "a.key"\nmsgstr "Its text"')):
        folder = tmp_path / language / "LC_MESSAGES"
        folder.mkdir(parents=True)
        (folder / "bumsrush.po").write_text(text, encoding="utf-8")
    monkeypatch.setenv("LANGUAGE", "fr:de_AT.UTF-8")
    translate = words.read_catalogues(words.preferred_languages(), tmp_path).gettext
    assert [translate(text) for text in ("Play", "a.key", "My level")] == [
        "Loslegen, Süße",
        "Its text",
        "My level",
    ]


def test_the_screens_messages_can_be_extracted():
    found = {message for _, _, message, *_ in extract_from_dir(Path(client.__file__).parent)}
    assert {"Play", "Paused", "Cleared!", "Nobody splats", "Backspace", "splat!"} <= found


def test_a_custom_levels_text_is_never_a_format_string():
    assert words._("") == ""
    assert words.fill_in("{left} {0} {left.x} %s {", {"left": "J"}) == "J {0} {left.x} %s {"
