"""The language follows the system and the setting, and every catalogue is whole."""

import ctypes
import plistlib
import sys
from types import SimpleNamespace

import pytest

from assets import catalogues as stock
from client import words
from client.render import faces, lettering
from client.system_languages import VARIABLES, system_languages
from protocol.invites import InviteError, parse_invite
from tests import catalogues

FRENCH = r"""
msgid ""
msgstr ""
"Plural-Forms: nplurals=2; plural=(n > 1);\n"

msgid "Play"
msgstr ""
"Jouer, "
"\"chéri\"\n"

msgctxt "a film"
msgid "Play"
msgstr "Lecture"

#, fuzzy
msgid "a.key"
msgstr "Périmé"

msgid "Quit"
msgstr ""

msgid "cat"
msgid_plural "cats"
msgstr[0] "chat"
msgstr[1] "chats"
"""


@pytest.fixture
def speak(monkeypatch):
    """As a fresh launch would, on a system with this LANGUAGE."""

    def speak(system, setting=""):
        monkeypatch.setenv("LANGUAGE", system)
        words.choose_language(setting)
        stock.catalogue.cache_clear()
        words._catalogue.cache_clear()

    yield speak
    speak("en")


def test_a_language_is_read_from_its_catalogue_with_english_behind_it(tmp_path, monkeypatch, speak):
    monkeypatch.setattr(stock, "CATALOGUES", tmp_path)
    for language, text in (("fr", FRENCH), ("en", 'msgid "a.key"\nmsgstr "Its text"')):
        stock.catalogue_path(language).parent.mkdir(parents=True)
        stock.catalogue_path(language).write_text(text, encoding="utf-8", newline="\r\n")
    speak("ja:fr_CA.UTF-8")
    shown = list(map(words._, ("Play", "a.key", "Quit", "My level")))
    assert shown == ['Jouer, "chéri"\n', "Its text", "Quit", "My level"]
    assert [words.pgettext(it, "Play") for it in ("a film", "a flute")] == ["Lecture", "Play"]
    assert [words.ngettext("cat", "cats", it) for it in range(3)] == ["chat", "chat", "chats"]
    assert [words.ngettext("dog", "dogs", it) for it in range(3)] == ["dogs", "dog", "dogs"]


@pytest.mark.parametrize(
    ("system", "setting", "expected"),
    [("de_AT", "", "de"), ("de", "es", "es"), ("de", "../fr", "de"), ("en_GB:de", "", "en")],
)
def test_the_setting_comes_before_the_system(speak, system, setting, expected):
    speak(system, setting)
    forms = stock.read_catalogue(stock.catalogue_path(expected)).forms
    assert words._("Play") == forms.get("Play", ["Play"])[0]


def test_macos_and_windows_are_asked_when_no_variable_says(tmp_path, monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("HOME", str(tmp_path))
    kernel = SimpleNamespace(GetUserDefaultUILanguage=lambda: 0x080A)
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel), raising=False)

    def asked_on(platform):
        with monkeypatch.context() as patched:
            patched.setattr(sys, "platform", platform)
            return system_languages()

    assert asked_on("linux") == asked_on("darwin") == []
    (folder := tmp_path / "Library" / "Preferences").mkdir(parents=True)
    preferences = plistlib.dumps({"AppleLanguages": ["fr-CA", "de"]}, fmt=plistlib.FMT_BINARY)
    (folder / ".GlobalPreferences.plist").write_bytes(preferences)
    assert asked_on("darwin")[:3] == ["fr_CA", "fr", "de"]
    assert asked_on("win32") == ["es_MX", "es"]


def test_what_is_wrong_with_an_invite_is_said_in_the_players_language(speak):
    speak("de")
    with pytest.raises(InviteError) as refused:
        parse_invite("{x}://host")
    assert refused.value.worded(words._) != str(refused.value)


def test_a_custom_levels_text_is_never_a_format_string():
    assert words._("") == ""
    assert words.fill_in("{left} {0} {left.x} %s {", {"left": "J"}) == "J {0} {left.x} %s {"


def test_messages_are_gathered_from_the_code_the_editor_and_the_levels():
    found = {catalogues.english(message)[0] for message in catalogues.gathered()}
    assert {"Play", "splat!", "open offset", "Quay Skills", "{free} free"} <= found
    assert "That has more than one room code in it." in found


@pytest.mark.parametrize("language", catalogues.TRANSLATED)
class TestACatalogue:
    def test_is_complete_and_has_nothing_left_over(self, language):
        """`python -m tests.catalogues` says what to do."""
        stored, wanted = catalogues.read(language), catalogues.updated(language)
        assert [it.id for it in catalogues.missing(wanted)] == []
        assert [it.id for it in stored if it.id and not wanted.get(it.id, it.context)] == []
        assert "language model" in stored.header_comment

    def test_keeps_each_placeholder_and_can_be_drawn(self, language):
        letters = set()
        for message in filter(lambda it: it.id, catalogues.read(language)):
            forms = catalogues.forms_of(message.string)
            for english, own in zip(catalogues.english(message), forms, strict=True):
                assert catalogues.placeholders(own) == catalogues.placeholders(english), own
                letters.update(own)
        for font in lettering.Font:
            assert {it for it in letters if not faces.has(lettering.own_face(font), it)} == set()

    def test_is_read_by_the_game_as_babel_reads_it(self, language):
        expected = {
            words.NP_(it.context, first) if it.context else first: [*catalogues.forms_of(it.string)]
            for it in catalogues.read(language)
            if (first := catalogues.forms_of(it.id)[0])
        }
        assert stock.read_catalogue(stock.catalogue_path(language)).forms == expected
