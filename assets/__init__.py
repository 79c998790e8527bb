"""Fonts, drawings, shaders, web pages and message catalogues."""
