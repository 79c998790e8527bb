"""`bumsrush fuzz`: bad input for the decoders, and for processes that it starts itself."""
