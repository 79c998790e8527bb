"""The screens of Showdown, the versus mode."""
