"""The table of the entries that an operator loaded.

Django imports every app at each start. Were `catalog` the app, a backup would wait for all of the rules.
"""
