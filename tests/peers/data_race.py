#!/usr/bin/env python3
"""Times loading and merging beside XGBoost and PaddlePaddle, on freshly seeded files.

    data_race.py target/release PEERS_PYTHON [libsvm multislot spill]

Each program times itself, from after its imports. A figure is the median of paired ratios, theirs
over ours, so higher is better. Memory is the peak less that of a run on a tiny file. It fails if a
figure is under its target. Needs GNU time, and for `spill` 8 GB of disk.
"""

import argparse
import filecmp
import os
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import data_files

SPILL_MEGABYTES = 256


@dataclass
class Race:
    programs: Path
    python: Path
    folder: Path
    random: random.Random
    runs: int
    scale: float

    def libsvm(self) -> list[bool]:
        with (self.folder / "data.svm").open("w") as file:
            file.writelines(data_files.plain_libsvm(self.random, int(400_000 * self.scale)))
        self.run([self.programs / "leveret", "convert", "--libsvm", "-d", "data.svm", "-o", "data.lvd"])
        return [
            *(self.time("libsvm", threads, ["data.svm"], ["data.svm"], 2) for threads in thread_counts()),
            self.time(".lvd", 1, ["data.buffer"], ["data.lvd"], 1),
        ]

    def multislot(self) -> list[bool]:
        files = [*self.write_clicks("part", int(200_000 * self.scale)), "schema.json"]
        tiny = [*self.write_clicks("tiny", 16), "schema.json"]
        results = [self.time("MultiSlot", threads, files, files, 3) for threads in thread_counts()]
        theirs, ours = (self.run([*load, 1, *files])[1] - self.run([*load, 1, *tiny])[1] for load in self.loaders())
        return [*results, show("MultiSlot, MB", 1, theirs, ours, theirs / ours, 2)]

    def spill(self) -> list[bool]:
        """Python would take minutes to write 2 GB, so a few files are copied under other ids."""
        texts = [(self.folder / name).read_bytes() for name in self.write_clicks("seed", 50_000)]
        size = 0
        with (self.folder / "shown").open("wb") as shown, (self.folder / "rewards").open("wb") as rewards:
            while size < 2**31 * self.scale:
                prefix = b"\n1 %x-" % size
                for file, text in zip([shown, rewards] * len(texts), texts):
                    size += file.write((b"\n" + text).replace(b"\n1 ", prefix))
        peaks = {}
        for memory in [f"{SPILL_MEGABYTES}M", "8G"]:
            flags = f"join --multislot schema.json shown rewards --memory {memory} -o {memory}.txt --quiet".split()
            started = time.perf_counter()
            peaks[memory] = self.run([self.programs / "leveret", *flags])[1]
            seconds = time.perf_counter() - started
            print(f"join of {size / 2**30:.1f} GiB, --memory {memory}: {seconds:.1f} s, peak {peaks[memory]:.0f} MB")
        is_same = filecmp.cmp(self.folder / f"{SPILL_MEGABYTES}M.txt", self.folder / "8G.txt", shallow=False)
        print(f"the two outputs {'are the same' if is_same else 'DIFFER'}")
        return [is_same, peaks[f"{SPILL_MEGABYTES}M"] < SPILL_MEGABYTES]

    def write_clicks(self, name: str, ids: int) -> list[str]:
        """Enough files for each of PaddlePaddle's threads to have its own."""
        data_files.write_schema(self.folder / "schema.json", data_files.CLICK_SLOTS)
        pairs = max(thread_counts())
        for part in range(2 * pairs):
            with (self.folder / f"{name}-{part}").open("w") as file:
                file.writelines(data_files.click_lines(self.random, range(part // 2, ids, pairs), part % 2 == 1))
        return [f"{name}-{part}" for part in range(2 * pairs)]

    def time(self, title: str, threads: int, their_files: list[str], our_files: list[str], target: float) -> bool:
        commands = [[*load, threads, *files] for load, files in zip(self.loaders(), [their_files, our_files])]
        pairs = []
        for _ in range(self.runs):
            (theirs, their_rows), (ours, our_rows) = (self.run(command, threads)[0].split() for command in commands)
            if their_rows != our_rows:
                sys.exit(f"{title}: {our_rows} rows, expected {their_rows}")
            pairs.append((1000 * float(theirs), 1000 * float(ours)))
        their_time, our_time = (median(times) for times in zip(*pairs))
        return show(f"{title}, ms", threads, their_time, our_time, median(a / b for a, b in pairs), target)

    def loaders(self) -> list[list[object]]:
        return [
            [self.python, Path(__file__).resolve().with_name("data_peers.py"), "load"],
            [self.programs / "examples/load"],
        ]

    def run(self, command: list[object], threads: int = 1) -> tuple[str, float]:
        """The output, and the peak memory in MB. XGBoost's parser takes its threads from OpenMP."""
        words, environment = ["time", "-f", "%M", *map(str, command)], os.environ | {"OMP_NUM_THREADS": str(threads)}
        done = subprocess.run(words, cwd=self.folder, env=environment, capture_output=True, text=True)
        if done.returncode:
            sys.exit(done.stderr)
        return done.stdout, int(done.stderr.split()[-1]) / 1024


def thread_counts() -> list[int]:
    return sorted({1, min(os.cpu_count() or 1, 8)})


def show(title: str, threads: int, theirs: float, ours: float, ratio: float, target: float) -> bool:
    print(f"{title:14} {threads:7} {theirs:7.0f} {ours:7.0f} {ratio:5.1f}x {target:5.0f}x", flush=True)
    return ratio >= target


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", type=Path)
    parser.add_argument("python", type=Path)
    parser.add_argument("races", nargs="*", default=["libsvm", "multislot", "spill"])
    parser.add_argument("--scale", type=float, default=1.0, help="times the usual size")
    parser.add_argument("--runs", type=int, default=5)
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    args = parser.parse_args()
    print(f"seed {args.seed}\n               threads  theirs    ours  ratio target")
    results = []
    for name in args.races:
        with tempfile.TemporaryDirectory() as folder:
            generator = random.Random(args.seed)
            race = Race(args.programs.resolve(), args.python.absolute(), Path(folder), generator, args.runs, args.scale)
            results += getattr(race, name)()
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
