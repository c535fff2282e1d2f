"""The maths of every game. Each subpackage takes typed inputs and returns a typed result."""
