"""What bandits must do when the process forks or ends."""

import atexit
import os
import weakref
from contextlib import suppress

from leveret import _native
from leveret._errors import LeveretError

bandits: "weakref.WeakSet[_native.Bandit]" = weakref.WeakSet()


def watch(bandit: _native.Bandit) -> None:
    bandits.add(bandit)


@atexit.register
def flush() -> None:
    """Writes the lines and sends the decisions that wait, while Python can still run a log's code."""
    for bandit in list(bandits):
        for call in (bandit.expire, bandit.sync):
            with suppress(LeveretError):
                call()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_native.after_fork)
