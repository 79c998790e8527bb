"""One line of text being typed, with its caret."""

from arcade import key

from protocol.plain_text import plain_line


class TextField:
    def __init__(self, text: str, most: int) -> None:
        self.text, self.caret = text, len(text)
        self.selected = bool(text)  # all of it, so that whatever is typed next replaces it
        self._most = most

    def type(self, text: str) -> None:
        if text := "".join(filter(str.isprintable, text)):
            self._replace(self.caret, self.caret, text)

    def paste(self, text: str) -> None:
        self.type(plain_line(text, self._most))

    def erase(self) -> None:
        self._replace(max(0, self.caret - 1), self.caret, "")

    def move(self, motion: int) -> None:
        """One of pyglet's text motions, which each platform maps from its own keys."""
        if motion == key.MOTION_BACKSPACE:
            self.erase()
        elif motion == key.MOTION_DELETE:
            self._replace(self.caret, self.caret + 1, "")
        elif motion in (key.MOTION_LEFT, key.MOTION_RIGHT):
            self._place(self.caret + (1 if motion == key.MOTION_RIGHT else -1))
        elif motion in (key.MOTION_BEGINNING_OF_LINE, key.MOTION_BEGINNING_OF_FILE):
            self._place(0)
        elif motion in (key.MOTION_END_OF_LINE, key.MOTION_END_OF_FILE):
            self._place(len(self.text))

    def _place(self, caret: int) -> None:
        self.caret, self.selected = max(0, min(len(self.text), caret)), False

    def _replace(self, start: int, end: int, text: str) -> None:
        before, after = ("", "") if self.selected else (self.text[:start], self.text[end:])
        before += text[: self._most - len(before) - len(after)]
        self.text = before + after
        self._place(len(before))
