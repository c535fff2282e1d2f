"""Saved builds and comparisons for other sites: tables, cards, the embed and link previews."""
