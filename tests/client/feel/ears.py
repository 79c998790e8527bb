"""Takes the place of the speakers, at the far end of the game's own Audio."""


class Ears:
    def __init__(self, audio):
        self.heard, self.whoosh, self.tension = [], 0.0, 0.0  # the last two at their greatest
        self.sizzle = 0.0  # just now
        audio._outlet = self

    def send(self, cue):
        self.heard += [hit.name for hit in cue.hits]
        self.whoosh, self.tension = max(self.whoosh, cue.whoosh), max(self.tension, cue.tension)
        self.sizzle = cue.sizzle

    def close(self):
        pass
