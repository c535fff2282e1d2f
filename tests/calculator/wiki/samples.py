"""Saved builds and comparisons to export."""

from calculator.library import store
from calculator.library.naming import Naming
from calculator.registry import SYSTEMS

# Between them, what each markup, a spreadsheet, a header and a file system would take for their own.
AWKWARD = [
    "</nowiki>'''bold''' [[Page]] {{Template}} ~~~~ __NOTOC__ </NoWiki>",
    "a | b || c !! d ^ e |} |- \\| \\",
    '<script>alert("x")</script> &amp; &#60; <!-- <b>',
    "**x** //y// __z__ %%a%% ((note)) :-) 640x480 -> -- ... (c) ~~NOCACHE~~ <",
    "[a](b) ![c](d) `code` _e_ ~~f~~ # 1. $x$ www.example.org",
    '=HYPERLINK("a";"b"), [b]x[/b] [/td][/table] [url=x]',
    "Ёж «Громила» 🔥 ../../CON: ISBN 0123456789 -{x}- FIXME",
    ":::",
]


def save(name="Sword", inputs=None, system="dice", notes=""):
    game = SYSTEMS[system]
    build = game.example() if inputs is None else game.validate(inputs)
    return store.create(store.BUILD, game, Naming(name=name, notes=notes), game.dump(build), None)


def roll(name="Sword", formula="2d6+3"):
    return save(name, {"formula": formula})


def revise(saved, name, formula):
    inputs = saved.system.dump(saved.system.validate({"formula": formula}))
    return store.revise(saved.id, saved.revision, Naming(name=name), inputs)


def compare(builds, name="Party", shared=None):
    lineup = {"entries": [{"build": build.id} for build in builds], "shared": shared}
    return store.create(store.COMPARISON, builds[0].system, Naming(name=name), lineup, None)


def awkward_party():
    """The nth build rolls 1d6+n, which averages n + 3.5."""
    builds = [roll(name, f"1d6+{bonus}") for bonus, name in enumerate(AWKWARD, 1)]
    return builds, compare(builds, AWKWARD[0])
