"""The errors that using a database may raise."""


class UnusableError(Exception):
    """Its text is for whoever named the database. It gives the cause, and never a password."""


class ForeignError(UnusableError):
    """What is there is damaged, newer or another program's, so none of it can be trusted."""
