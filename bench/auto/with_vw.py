"""Plays a simulated site with Vowpal Wabbit, as `native/examples/live.rs` does with `Bandit`.

    with_vw.py SITE SEED FLAGS...

It prints the mean regret and the seconds of an event for each set of flags.
It runs under the Python that has Vowpal Wabbit. Only its own calls are timed, on text that is ready.
"""

import json
import random
import sys
import time
from importlib import import_module
from pathlib import Path

Object = dict[str, dict[str, str | float]]


def as_line(namespaces: Object) -> str:
    def feature(key: str, value: str | float) -> str:
        return f"{key}={value}" if isinstance(value, str) else f"{key}:{value}"

    return " ".join(f"|{name} " + " ".join(feature(*f) for f in fields.items()) for name, fields in namespaces.items())


def play(site: list[str], seed: int, flags: str) -> None:
    vw = import_module("vowpalwabbit").Workspace(f"{flags} --quiet")
    rng = random.Random(seed)
    catalogue = [as_line(action) for action in json.loads(site[0])]
    regret = 0.0
    seconds = 0.0
    for context, offered, chances, draw in map(json.loads, site[1:]):
        lines = ["shared " + as_line(context), *(catalogue[at] for at in offered)]
        started = time.perf_counter()
        probabilities = vw.predict(lines)
        seconds += time.perf_counter() - started
        [chosen] = rng.choices(range(len(offered)), probabilities)
        lines[chosen + 1] = f"0:{-(draw < chances[chosen])}:{probabilities[chosen]} {lines[chosen + 1]}"
        started = time.perf_counter()
        vw.learn(lines)
        seconds += time.perf_counter() - started
        regret += max(chances) - chances[chosen]
    print(regret / (len(site) - 1), seconds / (len(site) - 1))


if __name__ == "__main__":
    for setting in sys.argv[3:]:
        play(Path(sys.argv[1]).read_text().splitlines(), int(sys.argv[2]), setting)
