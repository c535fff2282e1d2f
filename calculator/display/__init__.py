"""Results as people read them: numbers, tables and charts."""
