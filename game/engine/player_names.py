"""How a match and its replay list the people who play. A bot is listed by its own name."""

PERSON = "person"


def named_person(name: str) -> str:
    """Return the entry of a person whose name is known: one online, or in an imported game."""
    return f"{PERSON}:{name}"


def name_in(entry: str) -> str:
    """Return the name in a person's entry, or "" if it has none."""
    kind, _, name = entry.partition(":")
    return name if kind == PERSON else ""
