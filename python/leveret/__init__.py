"""Contextual bandits and online learning: pick an action for a context, and learn from the reward."""

from leveret import _lifetime as _lifetime
from leveret._errors import (
    InvalidFile,
    InvalidInput,
    InvalidOptions,
    IoError,
    LeveretError,
    LeveretWarning,
    OutOfMemory,
    Unavailable,
)
from leveret._native import (
    Actions,
    Bandit,
    Catalogue,
    Decision,
    Findings,
    Frame,
    Learner,
    Ranked,
    __version__,
    evaluate,
    fit,
)
from leveret._records import Record
from leveret.pyvw import Example, LabelType, Workspace

__all__ = [
    "Actions",
    "Bandit",
    "Catalogue",
    "Decision",
    "Example",
    "Findings",
    "Frame",
    "InvalidFile",
    "InvalidInput",
    "InvalidOptions",
    "IoError",
    "LabelType",
    "Learner",
    "LeveretError",
    "LeveretWarning",
    "OutOfMemory",
    "Ranked",
    "Record",
    "Unavailable",
    "Workspace",
    "__version__",
    "evaluate",
    "fit",
]
