"""The one error that opening a database may raise."""


class UnusableError(Exception):
    """Its text is for whoever named the database. It gives the cause, and never a password."""
