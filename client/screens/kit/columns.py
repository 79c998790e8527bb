"""A page with a column for each player at this screen."""

from client.input.menu import Command, MenuAction
from client.screens.kit.screen import Screen


class ColumnsScreen(Screen):
    """A choice in a column has the key (row, seat)."""

    gathering = True
    _worked_by: int | None = None

    def command(self, command: Command) -> None:
        """The highlight goes to the column of whoever takes over, so nobody changes another's."""
        if command.seat not in (None, self._worked_by):
            self._worked_by = command.seat
            if isinstance(chosen := self.menu.chosen, tuple):
                self.menu.select((chosen[0], command.seat))
        if command.action is MenuAction.PAUSE:
            self.back()
        else:
            super().command(command)
