"""The live calculator page that every game shares."""
