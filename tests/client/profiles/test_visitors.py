"""Whoever types a name on a phone borrows a place, and the computer's own player loses nothing."""

from contextlib import closing, contextmanager

import pytest

from client.profiles.register import Register
from client.profiles.sofa import Sofa
from client.settings import SettingsFile
from protocol.assists import Assists

STICKY = Assists(sticky_grip=True)


class Sitting:
    def __init__(self, register):
        self.register, self.file = register, SettingsFile()
        self.sofa, self.settings = Sofa(register, self.file), self.file.values

    def seat(self, places):
        """With the name typed at each place, or None if it has no phone. Says who is there."""
        self.sofa.receive({at: name for at, name in places.items() if name})
        self.sofa.follow(places)
        return [self.sofa.seated[at].name for at in places]

    def toggle(self, setting):
        self.file.toggle(setting)
        self.sofa.remember_settings()


@contextmanager
def sitting():
    with closing(Register()) as register:
        yield Sitting(register)


@pytest.fixture(autouse=True)
def owner():
    """Who is not the oldest profile here, and usually has a friend in the second place."""
    with sitting() as it:
        it.register.rename(it.sofa.lead, "Friend")
        it.seat({0: None, 1: None})
        it.register.rename(it.sofa.seated[1], "Weiß")
        it.sofa.sit(0, it.sofa.seated[1])
        it.settings.assists["keys1"] = STICKY
        it.toggle("reduced_motion")


def assert_the_owner_is_at_home():
    with sitting() as it:
        assert it.seat({0: None, 1: None}) == ["Weiß", "Friend"]
        assert (it.settings.reduced_motion, it.settings.assists["keys1"]) == (True, STICKY)


@pytest.mark.parametrize(
    "afterwards",
    [[], [{0: None}], [{0: "Ada", 1: None}, {1: None}], [{0: "Ada", 1: "Bo"}, {1: None}]],
    ids=["the game ends", "it leaves", "the keyboard joins", "a second phone is the last to go"],
)
def test_the_owner_is_back_after_a_phone_had_the_first_place(afterwards):
    with sitting() as it:
        for places in [{0: "Ada"}, *afterwards]:
            assert it.seat(places) == [name or "Weiß" for name in places.values()]
            assert it.settings.reduced_motion
    assert_the_owner_is_at_home()


def test_a_pad_that_takes_the_first_place_after_a_phone_does_not_become_the_owner():
    with sitting() as it:
        for places in ({0: "Ada"}, {0: "Ada", 1: None}, {1: None}, {0: None, 1: None}):
            assert it.seat(places).count("Weiß") == (1 in places)
        assert it.settings.reduced_motion
    assert_the_owner_is_at_home()


def test_the_owner_on_a_phone_has_their_profile_in_any_case_and_keeps_what_they_set():
    with sitting() as it:
        assert it.seat({0: "WEISS"}) == ["Weiß"]
        it.toggle("rumble")
    with sitting() as it:
        assert not it.settings.rumble


def test_a_name_has_its_profile_next_time_and_two_of_one_name_have_one_each():
    ids = []
    for _ in range(2):
        with sitting() as it:
            it.seat({0: None, 1: "あや"})
            assert it.seat({0: None, 1: "あや", 2: "あや"})[1:] == ["あや", "あや"]
            ids.append([profile.id for profile in it.sofa.seated.values()])
    assert ids[0] == ids[1]
    assert len(set(ids[0])) == 3
    assert_the_owner_is_at_home()


def test_whoever_is_chosen_for_the_first_place_after_a_phone_keeps_it():
    with sitting() as it:
        it.seat({0: "Ada"})
        ada = it.sofa.lead
        for places in ({0: "Ada", 1: None}, {1: None}, {0: None, 1: None}):
            it.seat(places)
        it.sofa.sit(0, ada)
    with sitting() as it:
        assert it.sofa.lead.name == "Ada"
