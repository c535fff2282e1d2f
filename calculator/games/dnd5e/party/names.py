"""What the members and the foe are called."""

from calculator.games.dnd5e.results.naming import class_name
from calculator.games.dnd5e.results.summary import target_name
from calculator.translating import gettext as _
from rules.dnd5e.character.expansion import sheet
from rules.dnd5e.party import Member, Party


def _name(member: Member) -> str:
    build = member.build
    if member.name or build.character is None:
        return member.name or _("Member")
    classes = sheet(build.character, build.level).classes
    return " / ".join(f"{class_name(build.character, key)} {levels}" for key, levels in classes.items())


def member_names(party: Party) -> list[str]:
    """Namesakes, and members with no name, are told apart by their place."""
    names = [_name(member) for member in party.members]
    return [f"{name} ({at})" if names.count(name) > 1 else name for at, name in enumerate(names, 1)]


def foe_name(party: Party) -> str:
    return target_name(party.target) or _("The foe")
