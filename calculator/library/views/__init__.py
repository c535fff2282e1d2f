"""Pages. Those that take a `kind` serve builds and comparisons alike."""
