"""Components with which a mod draws. Unlike Tint, Badge and Opacity, they are not frozen."""

from dataclasses import dataclass
from typing import Any

from game.components.checked import check_choice, check_field, check_inside, shown

PLACES = ("board", "left", "right")


class _Checked:
    __slots__ = ()

    def __setattr__(self, name: str, value: Any) -> None:
        check_field(type(self), name, value)
        if name == "path":
            check_inside(value)
        elif name == "place":
            check_choice("Anchor.place", value, PLACES)
        elif name == "seat" and not (value is None or type(value) is int):
            raise TypeError(f"Anchor.seat must be a seat's number, not {shown(value)}")
        object.__setattr__(self, name, value)


@dataclass(slots=True)
class Anchor(_Checked):
    """Where an entity's Picture, Bar and Label go, in cells from the place's lower left corner.

    Without a `width` they reach to the board's right edge, or are five cells wide beside it. An
    entity with a Colour is drawn as a cell of that width, or else of the usual size.
    """

    place: str
    x: float = 0
    y: float = 0
    width: float = 0
    seat: int | None = None  # In the scene, whose board it is on. None is the first on show.


@dataclass(slots=True)
class Picture(_Checked):
    """A PNG or JPEG file of the mod's, on a cell or on an entity with an Anchor.

    The image holds `frames` pictures side by side, and `frame` chooses one. If `frames` is 0 and
    the image's width is a whole multiple of its height, it is cut into square frames.
    """

    path: str
    frame: int = 0
    frames: int = 0


@dataclass(slots=True)
class Label(_Checked):
    """Centred text, each line of which is `size` cells high."""

    text: str
    size: float = 1
    colour: str = "text"


@dataclass(slots=True)
class Bar(_Checked):
    """A gauge, half a cell high."""

    percent: float
    colour: str = "accent"


@dataclass(slots=True)
class Camera(_Checked):
    """Moves a seat's board on screen. It shifts right and up in cells, and turns in degrees."""

    x: float = 0
    y: float = 0
    angle: float = 0
    zoom: float = 1
