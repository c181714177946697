"""Finds what mods have drawn in the current world, which is a board or the scene."""

from game.components.cell import Opacity
from game.components.common import Colour
from game.components.drawing import Anchor, Bar, Label, Picture
from game.components.effects import ModEffects
from game.components.sprites import Drawing, Image
from game.ecs.world import ROOT, components_of, each

MOST_DRAWINGS = 500


def anchored() -> list[Drawing]:
    """Return what mods have anchored, except for mods that are switched off."""
    drawings = []
    effects = components_of(ROOT)[ModEffects]
    for entity, anchor in each(Anchor)[:MOST_DRAWINGS]:
        has = components_of(entity)
        image = image_of(entity)
        is_off = effects.owner(Anchor, entity) in effects.off
        if not is_off and (image or has.keys() & {Bar, Label, Colour}):
            drawings.append(
                Drawing(
                    anchor, image, has.get(Bar), has.get(Label), has.get(Opacity), has.get(Colour)
                )
            )
    return drawings


def image_of(entity: int) -> Image | None:
    if (picture := components_of(entity).get(Picture)) is None:
        return None
    effects = components_of(ROOT)[ModEffects]
    mod = effects.owner(Picture, entity)
    if mod in effects.off:
        return None
    return Image(picture.path, int(picture.frame), int(picture.frames), mod)
