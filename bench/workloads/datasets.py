"""Seeded libsvm and MultiSlot files, for comparing Leveret with XGBoost and PaddlePaddle."""

import json
from collections.abc import Iterator
from random import Random
from typing import Any

Slot = dict[str, Any]

# Two slots share a letter without being neighbours, which a reader must cope with.
AWKWARD_SLOTS: list[Slot] = [
    {"name": "user", "type": "uint64"},
    {"name": "ad", "type": "uint64"},
    {"name": "usage", "type": "float"},
    {"name": "dense", "type": "float", "dense": True, "shape": [2]},
    {"name": "click", "type": "float", "role": "label"},
    # PaddlePaddle mixes up the slots that follow an unused one.
    {"name": "skipped", "type": "uint64", "used": False},
]
# The first half are in a decision's line, and the rest in its reward's.
CLICK_SLOTS: list[Slot] = [
    *({"name": f"{letter}slot", "type": "uint64"} for letter in "abcdefghijklmnop"),
    {"name": "value", "type": "float"},
    {"name": "reward", "type": "float", "role": "label"},
]


def schema(slots: list[Slot]) -> str:
    """The text of the file that `--multislot` takes."""
    return json.dumps({"instance_id": True, "content": True, "slots": slots}) + "\n"


def awkward_libsvm(rng: Random, rows: int, *, weights: bool, groups: bool) -> Iterator[str]:
    """Rows with unsorted and repeated indices, zeros, no features, tabs, CRLF, comments, and qids that come back."""
    qid = 1
    for row in range(rows):
        if rng.random() < 0.3:
            qid = rng.randrange(5)
        words = [rng.choice(["0", "1", "-1", "+1", "2.5", "3e1"])]
        words[0] += f":{rng.randrange(1, 64) / 8}" if weights else ""
        words[0] += f" qid:{qid}" if groups else ""
        indices = rng.sample(range(5000), rng.choice([0, 1, 3, 8]) if row else 2)
        for index in sorted(indices) if rng.random() < 0.7 else indices:
            # XGBoost rounds some other decimals wrongly in their last bit, and these must be equal.
            value = rng.choice(["0", "1", str(rng.randrange(-4000, 4000) / 16), f"{rng.randrange(99)}e2"])
            words += [f"{index}:{value}"] * rng.choices([1, 2], [20, 1])[0]
        yield rng.choice(" \t").join(words) + rng.choice(["", "", " # a note", " "])
        yield rng.choice(["\n", "\n", "\r\n", "\n\n"])


def plain_libsvm(rng: Random, rows: int) -> Iterator[str]:
    for _ in range(rows):
        features = (f"{index}:{rng.uniform(-1, 1):.4f}" for index in sorted(rng.sample(range(10**5), 20)))
        yield f"{rng.randrange(2)} {' '.join(features)}\n"


def awkward_multislot(rng: Random, ids: int) -> list[str]:
    """Ids with one to four lines, some of which conflict, and zeros and tiny floats among the values."""

    def values(slot: Slot, is_there: bool) -> list[object]:
        if slot.get("dense"):
            # Which of two dense vectors PaddlePaddle keeps is not defined, so only one line has one.
            return [rng.choice([0, 1.5]), rng.randrange(9) / 4] if is_there else [0, 0]
        if slot.get("role"):
            return [rng.choice([0, 1, 0.25]) if is_there else 0]
        if not is_there and rng.random() < 0.97:
            return [0]
        if slot["type"] == "float":
            return [rng.choice([0, 1e-7, round(rng.uniform(-9, 9), 3)]) for _ in range(rng.randint(1, 3))]
        return [rng.choice([0, 7, 2**64 - 1, rng.getrandbits(64)]) for _ in range(rng.randint(1, 3))]

    lines = []
    for instance in range(ids):
        parts = rng.choices([1, 2, 3, 4], [1, 6, 2, 1])[0]
        owners = [rng.randrange(parts) for _ in AWKWARD_SLOTS]
        for part in range(parts):
            slots = (values(slot, owner == part) for slot, owner in zip(AWKWARD_SLOTS, owners))
            lines.append(f"1 e{instance} 1 part{part} {' '.join(counted(slot) for slot in slots)}\n")
    rng.shuffle(lines)
    return lines


def click_lines(rng: Random, ids: range, *, is_reward: bool) -> Iterator[str]:
    """The line of each id's decision, or that of its reward."""
    half = len(CLICK_SLOTS) // 2
    for instance in ids:
        own = [counted([rng.getrandbits(64) for _ in range(rng.choice([1, 1, 2]))]) for _ in range(half)]
        if is_reward:
            own[-2:] = [f"1 {rng.random():.4f}", f"1 {rng.randrange(2)}"]
        slots = ["1 0"] * half + own if is_reward else own + ["1 0"] * half
        scattered = instance * 0x9E3779B97F4A7C15 % 2**64
        content = "reward" if is_reward else "shown"
        yield f"1 {scattered:016x} 1 {content} {' '.join(slots)}\n"


def counted(values: list[Any]) -> str:
    """A slot's text, which is the number of its values and then each value."""
    return " ".join(map(str, [len(values), *values]))
