"""Works out who is linked to whom, and which arms lead to something anchored."""

from collections.abc import Collection, Mapping

from hostd.sim.arm import Arm
from hostd.sim.bodies import Body
from hostd.sim.character import Character


def trace(characters: Collection[Character]) -> None:
    links: dict[Body, list[Body]] = {}
    for character in characters:
        head, (left, right) = character.head, character.arms
        links[head], links[left.hand], links[right.hand] = [left.hand, right.hand], [head], [head]
    for character in characters:
        for arm in character.arms:
            if arm.target:
                links[arm.hand].append(arm.target)
                links.setdefault(arm.target, []).append(arm.hand)
    for character in characters:
        for arm in character.arms:
            arm.held = len(links[arm.hand]) > 1
            arm.supported = arm.held and _leads_to_anchor(arm, links)
        left, right = character.arms
        character.set_linked(left.held or right.held or len(links[character.head]) > 2)
        character.choose_friction()


def _leads_to_anchor(arm: Arm, links: Mapping[Body, list[Body]]) -> bool:
    """By way of the hand, and not back through its own head."""
    seen, pending = {arm.head, arm.hand}, [arm.hand]
    while pending:
        for body in links[pending.pop()]:
            if body.anchored:
                return True
            if body not in seen:
                seen.add(body)
                pending.append(body)
    return False
