"""What the calls return where the other SDKs return an object."""

from typing import Any


class Record(dict[str, Any]):
    """A dict whose keys are also attributes, so it can be read either way, and goes into JSON or a data frame."""

    __slots__ = ()

    def __getattr__(self, name: str) -> Any:
        try:
            return self[name]
        except KeyError:
            raise AttributeError(name) from None

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]
