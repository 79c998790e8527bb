"""What the campaign must have as a whole."""

import re
from itertools import combinations
from pathlib import Path
from typing import get_args

import pytest
from babel.messages import pofile

import assets
from client.input.device import Labels
from levels import loader, schema, stock, worlds
from levels.hazards import Hazard
from levels.poses import MIRRORED
from levels.props import Prop
from levels.values import Material
from tests.campaign.layouts import ground_of, likeness

LEVELS = [loader.load(id_) for id_ in loader.shipped_ids()]
OBJECTIVES = [objective for level in LEVELS for objective in level.objectives]


def kinds_in(level):
    return {toy.kind for toy in (*level.props, *level.hazards)}


def test_eight_worlds_have_nine_levels_each_on_a_paper_of_their_own():
    assert [level.id for level in LEVELS] == [
        f"w{world}-{index:02}" for world in worlds.WORLDS for index in range(1, 10)
    ]
    assert len({(level.world, level.palette.paper) for level in LEVELS}) == 8
    assert len({level.palette.paper for level in LEVELS}) == 8


def test_each_world_hides_its_five_parcels_once():
    for world in worlds.WORLDS:
        props = (prop for level in LEVELS if level.world == world for prop in level.props)
        hidden = [prop.parcel_id for prop in props if prop.kind == "parcel"]
        assert sorted(hidden) == sorted(stock.PARCELS_BY_WORLD[world])


def test_there_are_twenty_poses_and_twelve_recipes():
    poses = {it.pose_id.removesuffix(MIRRORED) for it in OBJECTIVES if it.kind == "pose"}
    assert len(poses) >= 20
    assert len({it.recipe_id for it in OBJECTIVES if it.kind == "recipe"}) >= 12


def test_every_kind_and_material_is_used():
    kinds = {kind.__struct_config__.tag for kind in get_args(Prop | Hazard)}
    assert set().union(*map(kinds_in, LEVELS)) == kinds - {"handle"}  # which is only for arenas
    materials = {piece.material for level in LEVELS for piece in level.geometry}
    assert materials == set(get_args(Material))


@pytest.mark.parametrize("players", [1, 2])
def test_a_party_first_meets_each_kind_in_a_level_with_notes_and_before_any_gauntlet(players):
    seen = set()
    for level in (it for it in LEVELS if it.min_players <= players):
        if new := kinds_in(level) - seen:
            assert level.index != 8, (level.id, new)
            assert any(it.kind == "note" for it in level.decorations), (level.id, new)
        seen |= new


def test_no_two_levels_share_a_layout_or_an_idea():
    grounds = {level.id: ground_of(level) for level in LEVELS}
    for (one, its), (other, theirs) in combinations(grounds.items(), 2):
        assert likeness(its, theirs) < 0.8, (one, other)
    assert len({level.author_notes for level in LEVELS}) == len(LEVELS)


def test_every_message_key_has_text_and_no_text_is_left_over():
    with (Path(assets.__file__).parent / "locale/en/LC_MESSAGES/bumsrush.po").open("rb") as file:
        texts = {message.id: message.string for message in pofile.read_po(file) if message.id}
    keys = {f"bums.world.{world}.name" for world in worlds.WORLDS}
    named = [*LEVELS, *map(loader.load, loader.arena_ids())]
    for level in named:
        written = (it for it in level.decorations if isinstance(it, schema.Note | schema.Label))
        keys |= {level.name, *(it.text_key for it in written)}
    assert set(texts) == keys
    assert len({texts[level.name] for level in named}) == len(named)
    for key, text in texts.items():
        assert text, key
        assert set(re.findall(r"\{(\w+)\}", text)) <= set(Labels._fields), key
