"""The card that tells a lobby that a Showdown is next, and on what terms."""

from functools import lru_cache

from client.render.colours import BLUE, INK, PENCIL, RED
from client.render.lettering import Font, enlarged
from client.render.sketch import Drawing, Sketch
from client.screens.choosing.level_card import CARD
from client.screens.kit.writing import taped_card
from client.screens.showdown import terms
from client.words import _
from protocol.showdown import Rules
from protocol.vocabulary import MAX_SEATS


@lru_cache(maxsize=4)
def rules_card(rules: Rules) -> Drawing:
    """As large as a level's."""
    sketch, width = Sketch("rules"), CARD.real - 44
    sketch.text(_("Showdown is next!"), -142j, 80, RED, Font.HEADING, angle=-0.03, width=width)
    stakes = _("Ranked") if rules.ranked else _("Casual")
    lines = [
        (f"{stakes}  ·  {terms.first_to(rules)}", BLUE),
        (terms.sides(bool(rules.partner)), INK),
        (", ".join(_(terms.KINDS[kind].name) for kind in rules.kinds), INK),
        (_company(rules), INK),
    ]
    for row, (line, ink) in enumerate(lines):
        sketch.text(line, -58j + 56j * row, enlarged(42), ink, width=width)
    if rules.ranked:
        sketch.text(_(terms.TRUST), 168j, enlarged(30), PENCIL, width=width)
    return taped_card(CARD) + sketch.done()


def _company(rules: Rules) -> str:
    if rules.computers is None:
        return _("No assists or computers") if rules.ranked else _("No computers")
    return _("Computers ({strength}) fill up to {count}").format(
        strength=_(terms.STRENGTHS[rules.computers]),
        count=MAX_SEATS if rules.partner else rules.size,
    )
