"""Lets a mod's plain dataclass be validated like every other table."""

import dataclasses
import typing
from functools import lru_cache
from typing import Annotated, Any

from pydantic import BaseModel, Field, create_model

from game.rules.fields import AnyCase, Numeric, Table


@lru_cache(maxsize=64)
def settings_model(settings: type) -> type[Table]:
    """Build a pydantic model from a mod's settings dataclass.

    A field's `metadata` may hold the limits "min" and "max".
    """
    hints = typing.get_type_hints(settings, include_extras=True)
    defaults = settings()
    fields: dict[str, Any] = {}
    for field in dataclasses.fields(settings):
        hint = hints[field.name]
        if hint in (int, float):
            limits = Field(ge=field.metadata.get("min"), le=field.metadata.get("max"))
            hint = Annotated[hint, limits, Numeric]
        elif typing.get_origin(hint) is typing.Literal and all(
            word == str(word).lower() for word in typing.get_args(hint)
        ):
            hint = Annotated[hint, AnyCase]
        fields[field.name.lower()] = hint, getattr(defaults, field.name)
    model = create_model("Settings", __base__=Table, **fields)
    model.model_rebuild()
    return model


def settings_from(settings: type, values: BaseModel) -> object:
    names = [field.name for field in dataclasses.fields(settings)]
    return settings(**{name: getattr(values, name.lower()) for name in names})
