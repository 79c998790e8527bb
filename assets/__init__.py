"""Fonts, drawings, shaders and message catalogues."""
