"""Checks the order of the layers in core/src and native/src: python3 -m tests.layers [CHECKOUT].

A top-level module may import only the modules before it, and must name them and not the crate root's re-exports. The
layers that use a model may not ask which one they have. Comments and inline tests are ignored.
"""

import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bench.support.process import CHECKOUT
from tests.rust_source import SourceFile, expand_paths, read_crate

CORE_LAYERS = """
    util kernel config data format features model explore learner persist parallel train bandit offline
""".split()
# The layers of the core that must work through the model interface alone.
MODEL_USERS = ["explore", "learner", "train", "bandit"]
MODEL_QUESTIONS = re.compile(
    r"config(?:\(\))?\s*\.\s*(?:auto|net)\b|\bModelKind\b|\bRewardNet\b|\bdowncast\w*|\bfeature\s*=\s*\"net\""
)
# The job that trains a dense net. It may use that net, but not the bandit's model that is built on it.
NET_JOB = ["train", "net"]
NET_JOB_DECLARATION = re.compile(r"#\[cfg\(feature\s*=\s*\"net\"\)\]\s*(?:pub(?:\(\w+\))?\s+)?mod net;")


@dataclass
class Crate:
    # Its top-level modules. Each may import those before it.
    layers: list[str]
    # The names in its root that are other crates' items, which any module may import.
    foreign_names: set[str] = field(default_factory=set)


def main() -> int:
    faults = check(Path(sys.argv[1]) if len(sys.argv) > 1 else CHECKOUT)
    print("\n".join(faults) or "The layers are in order.")
    return 1 if faults else 0


def check(checkout: Path) -> list[str]:
    """A line for each breach of the rules."""
    faults: list[str] = []
    for file in read_crate(checkout, "core"):
        if file.module:
            faults += order_faults(file, Crate(CORE_LAYERS))
            faults += model_questions(file)
    native_files = read_crate(checkout, "native")
    native = native_crate(next(file for file in native_files if not file.module))
    for file in native_files:
        if file.module and file.module[0] != "main":
            faults += order_faults(file, native)
    return faults


def native_crate(root: SourceFile) -> Crate:
    """The order of native/src is that of the `mod` lines in its lib.rs."""
    crate = Crate(layers=re.findall(r"\bmod\s+(\w+)", root.code))
    for found in re.finditer(r"\buse\s+(leveret_\w+[^;]*);", root.code):
        # What an item is called in the root is the last word before each comma or closing brace.
        crate.foreign_names.update(re.findall(r"(\w+)\s*(?:[,}]|$)", found[1]))
    return crate


def order_faults(file: SourceFile, crate: Crate) -> Iterator[str]:
    layer = file.module[0]
    if layer not in crate.layers:
        yield f"{file.name}: `{layer}` is not one of the layers"
        return
    for path in expand_paths(file):
        imported = path.segments[0]
        if imported in crate.layers:
            if crate.layers.index(imported) > crate.layers.index(layer):
                yield f"{file.place(path.offset)}: `{layer}` imports `{imported}`, which comes after it"
        elif imported not in crate.foreign_names:
            yield f"{file.place(path.offset)}: `{imported}` is imported from the crate root, and not from its layer"


def model_questions(file: SourceFile) -> Iterator[str]:
    if file.module[0] not in MODEL_USERS:
        return
    declaration = NET_JOB_DECLARATION.search(file.code) if file.module == NET_JOB[:1] else None
    for found in MODEL_QUESTIONS.finditer(file.code):
        if not (declaration and declaration.start() <= found.start() < declaration.end()):
            yield f"{file.place(found.start())}: `{' '.join(found[0].split())}` asks which model this is"
    net = ["model", "net", "reward"] if file.module[:2] == NET_JOB else ["model", "net"]
    for path in expand_paths(file):
        for model in (["model", "auto"], net):
            if path.segments[: len(model)] == model:
                yield f"{file.place(path.offset)}: `{'::'.join(model)}` asks which model this is"


if __name__ == "__main__":
    sys.exit(main())
