"""Times loading and merging beside XGBoost and PaddlePaddle, on freshly seeded files.

    python3 -m bench.speed.datasets target/release PEERS_PYTHON [libsvm multislot spill]

Each program times itself, from after its imports. A figure is the median of paired ratios, theirs
over ours, so higher is better. Memory is the peak less that of a run on a tiny file. It fails if a
figure is under its target. Needs GNU time, and for `spill` 8 GB of disk.
"""

import filecmp
import os
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import median

from bench.support.process import CHECKOUT, capture, peak_megabytes, run, scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed
from bench.workloads import datasets

SPILL_MEGABYTES = 256
THREAD_COUNTS = sorted({1, min(os.cpu_count() or 1, 8)})


@dataclass
class Row:
    """A line of the table."""

    title: str
    threads: int
    target: float

    def report(self, theirs: float, ours: float, ratio: float) -> bool:
        print(
            f"{self.title:14} {self.threads:7} {theirs:7.0f} {ours:7.0f} {ratio:5.1f}x {self.target:5.0f}x", flush=True
        )
        return ratio >= self.target


@dataclass
class Bench:
    programs: Path
    peers_python: Path
    folder: Path
    rng: Random
    runs: int
    scale: float

    def our_loader(self, threads: int) -> list[str]:
        return [str(self.programs / "examples/load"), str(threads)]

    def their_loader(self, threads: int) -> list[str]:
        # XGBoost's parser takes its threads from OpenMP.
        environment = ["env", f"OMP_NUM_THREADS={threads}", f"PYTHONPATH={CHECKOUT}"]
        return [*environment, str(self.peers_python), "-m", "bench.speed.load_with_peers", str(threads)]

    def time_loading(self, row: Row, their_files: list[str], our_files: list[str]) -> bool:
        pairs = []
        for _ in range(self.runs):
            their_seconds, their_rows = self.printed(self.their_loader(row.threads) + their_files)
            our_seconds, our_rows = self.printed(self.our_loader(row.threads) + our_files)
            if their_rows != our_rows:
                sys.exit(f"{row.title}: {our_rows} rows, expected {their_rows}")
            pairs.append((1000 * float(their_seconds), 1000 * float(our_seconds)))
        their_time, our_time = map(median, zip(*pairs))
        return row.report(their_time, our_time, median(theirs / ours for theirs, ours in pairs))

    def printed(self, command: list[str]) -> list[str]:
        return capture(command, self.folder).checked().output.split()

    def write_clicks(self, name: str, ids: int) -> list[str]:
        """Writes `schema.json`, and enough files for each of PaddlePaddle's threads to have its own."""
        (self.folder / "schema.json").write_text(datasets.schema(datasets.CLICK_SLOTS))
        pairs = max(THREAD_COUNTS)
        for part in range(2 * pairs):
            with (self.folder / f"{name}-{part}").open("w") as file:
                file.writelines(datasets.click_lines(self.rng, range(part // 2, ids, pairs), is_reward=part % 2 == 1))
        return [f"{name}-{part}" for part in range(2 * pairs)]


def main() -> int:
    parts = {part.__name__: part for part in (libsvm, multislot, spill)}
    parser = argument_parser(__doc__)
    parser.add_argument("programs", type=absolute)
    parser.add_argument("python", type=absolute)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual size")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=fresh_seed())
    args = parser.parse_args()
    print(f"seed {args.seed}\n               threads  theirs    ours  ratio target")
    verdicts: list[bool] = []
    for part in args.parts:
        with scratch_folder() as folder:
            verdicts += parts[part](Bench(args.programs, args.python, folder, Random(args.seed), args.runs, args.scale))
    return 0 if all(verdicts) else 1


def libsvm(bench: Bench) -> Iterator[bool]:
    with (bench.folder / "data.svm").open("w") as file:
        file.writelines(datasets.plain_libsvm(bench.rng, int(400_000 * bench.scale)))
    run([bench.programs / "leveret", *"convert --libsvm -d data.svm -o data.lvd".split()], bench.folder).checked()
    for threads in THREAD_COUNTS:
        yield bench.time_loading(Row("libsvm, ms", threads, target=2), ["data.svm"], ["data.svm"])
    yield bench.time_loading(Row(".lvd, ms", threads=1, target=1), ["data.buffer"], ["data.lvd"])


def multislot(bench: Bench) -> Iterator[bool]:
    files = [*bench.write_clicks("part", int(200_000 * bench.scale)), "schema.json"]
    tiny_files = [*bench.write_clicks("tiny", 16), "schema.json"]
    for threads in THREAD_COUNTS:
        yield bench.time_loading(Row("MultiSlot, ms", threads, target=3), files, files)

    def megabytes(loader: list[str]) -> float:
        return peak_megabytes(loader + files, bench.folder) - peak_megabytes(loader + tiny_files, bench.folder)

    theirs = megabytes(bench.their_loader(1))
    ours = megabytes(bench.our_loader(1))
    yield Row("MultiSlot, MB", threads=1, target=2).report(theirs, ours, theirs / ours)


def spill(bench: Bench) -> Iterator[bool]:
    """Python would take minutes to write 2 GB, so a few files are copied under other ids."""
    folder = bench.folder
    texts = [(folder / name).read_bytes() for name in bench.write_clicks("seed", 50_000)]
    size = 0
    with (folder / "shown").open("wb") as shown, (folder / "rewards").open("wb") as rewards:
        while size < 2**31 * bench.scale:
            prefix = b"\n1 %x-" % size
            for file, text in zip([shown, rewards] * len(texts), texts):
                size += file.write((b"\n" + text).replace(b"\n1 ", prefix))
    peaks = {}
    for memory in [f"{SPILL_MEGABYTES}M", "8G"]:
        flags = f"join --multislot schema.json shown rewards --memory {memory} -o {memory}.txt --quiet".split()
        started = time.perf_counter()
        peaks[memory] = peak_megabytes([bench.programs / "leveret", *flags], folder)
        seconds = time.perf_counter() - started
        print(f"join of {size / 2**30:.1f} GiB, --memory {memory}: {seconds:.1f} s, peak {peaks[memory]:.0f} MB")
    is_same = filecmp.cmp(folder / f"{SPILL_MEGABYTES}M.txt", folder / "8G.txt", shallow=False)
    print(f"the two outputs {'are the same' if is_same else 'DIFFER'}")
    yield is_same
    yield peaks[f"{SPILL_MEGABYTES}M"] < SPILL_MEGABYTES


if __name__ == "__main__":
    sys.exit(main())
