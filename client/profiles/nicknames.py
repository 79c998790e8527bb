"""A name for someone who has not chosen one. Their user name is nobody else's business."""

import random

from client.words import N_, _
from protocol.invites import plain_name

# Translators: each is a list with spaces between its words. Use any number of your own.
MANNERS = N_("Soggy Wobbly Clingy Plucky Dizzy Bendy Lanky Jolly Inky Salty Floppy Nimble Dangly")
THINGS = N_("Noodle Limpet Mitten Kipper Doodle Puffin Biscuit Squid Pickle Walrus Crayon Elbow")


def nickname() -> str:
    manner, thing = (random.choice(_(words).split()) for words in (MANNERS, THINGS))
    return plain_name(_("{manner} {thing}").format(manner=manner, thing=thing))
