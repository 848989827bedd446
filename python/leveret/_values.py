"""Values of other types than JSON has, as those that it does."""

import dataclasses
import datetime
import decimal
import enum
import numbers
import uuid
from collections.abc import Callable, Mapping, Sequence, Set
from functools import lru_cache
from typing import Any

# The types of the values by which pandas says that there is none.
MISSING_TYPES = {"NAType", "NaTType"}


def plain_form(value: object) -> object:
    """The value as a dict, list, string, number, boolean or None, or else `NotImplemented`."""
    return converter(type(value))(value)  # type: ignore[arg-type]


@lru_cache(maxsize=256)
def converter(kind: type) -> Callable[[Any], object]:
    """What converts the values of one type. The first rule that fits counts."""
    if kind.__name__ in MISSING_TYPES:
        return lambda _: None
    if dataclasses.is_dataclass(kind):
        names = [field.name for field in dataclasses.fields(kind)]
        return lambda value: {name: getattr(value, name) for name in names}
    if hasattr(kind, "_asdict"):
        return lambda named_tuple: dict(named_tuple._asdict())
    if hasattr(kind, "model_dump"):
        return lambda pydantic_model: dict(pydantic_model.model_dump())
    if kind.__name__ == "Series" and hasattr(kind, "dropna"):
        return lambda row: dict(row.dropna().to_dict())
    if kind.__name__ in ("datetime64", "timedelta64"):
        return lambda value: value.astype(f"{kind.__name__}[us]").item()
    rules: list[tuple[type | tuple[type, ...], Callable[[Any], object]]] = [
        (enum.Enum, lambda value: value.value),
        (str, str.__str__),
        ((bytes, bytearray, memoryview), lambda _: NotImplemented),
        (Mapping, dict),
        (Sequence, list),
        (Set, lambda value: sorted(value, key=repr)),
        (numbers.Integral, int),
        ((numbers.Real, decimal.Decimal), float),
        ((datetime.date, datetime.time), lambda value: value.isoformat()),
        (datetime.timedelta, lambda value: value.total_seconds()),
        (uuid.UUID, str),
    ]
    for base, convert in rules:
        if issubclass(kind, base):
            return convert
    return array_as_list if hasattr(kind, "tolist") else lambda _: NotImplemented


def array_as_list(array: Any) -> object:
    """An array of NumPy's or PyTorch's. One that has no plainer form than itself, as a long double, is refused."""
    items = array.tolist()
    return NotImplemented if type(items) is type(array) else items
