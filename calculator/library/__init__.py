"""Saved builds and comparisons: storage, rights, history, moving between servers, and their API."""
