"""Works with sets of mods in which some `require` others."""

from collections.abc import Collection, Iterable

from game.modding.mod import LoadedMod


def with_requirements(mods: Iterable[LoadedMod]) -> tuple[LoadedMod, ...]:
    """Return these mods and all that they require, each after those that it requires.

    The order is otherwise kept. If a mod requires another version of a listed mod, that one wins.
    """
    ordered: dict[str, LoadedMod] = {}
    for mod in mods:
        ordered |= {required.name: required for required in with_requirements(mod.requires)}
        ordered.setdefault(mod.name, mod)
    return tuple(ordered.values())


def required_names(mods: Iterable[LoadedMod]) -> set[str]:
    """Return the names of all that these mods require, directly or through others."""
    return {required.name for mod in mods for required in with_requirements(mod.requires)}


def without(mods: Iterable[LoadedMod], names: Collection[str]) -> tuple[LoadedMod, ...]:
    """Leave out the mods of these names, and those that cannot run without them."""
    return tuple(
        mod for mod in mods if not any(each.name in names for each in with_requirements([mod]))
    )


def stored_mods(mods: Iterable[LoadedMod]) -> tuple[LoadedMod, ...]:
    """Return those of a game's mods that its replay has to name."""
    return with_requirements(mod for mod in mods if not mod.is_only_bots)
