"""Phones as controllers: each is one more input device at this screen."""
