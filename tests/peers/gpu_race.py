"""Times the GPU beside PyTorch's best form, and whole jobs beside all of the processor's cores."""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass
class Race:
    programs: Path
    torch: str
    folder: Path
    seed: int
    # Tiny sizes on any adapter, to see that everything runs and agrees. It shows no figure.
    is_smoke: bool

    def call(self, *command: str | Path) -> tuple[str, float]:
        """What the command prints to standard output, or else to standard error, and its seconds."""
        started = time.perf_counter()
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=False)
        if done.returncode:
            sys.exit(f"{' '.join(map(str, command))}\n{done.stderr}")
        return done.stdout or done.stderr, time.perf_counter() - started

    def ours(self, arguments: str) -> Any:
        return json.loads(self.call(self.programs / "examples/gpu_bench", *arguments.split())[0])

    def theirs(self, arguments: str) -> Any:
        script, device = Path(__file__).resolve().with_name("gpu_torch.py"), "cpu" if self.is_smoke else "cuda"
        return json.loads(self.call(self.torch, script, device, *arguments.split())[0])

    def leveret(self, arguments: str) -> tuple[str, float]:
        return self.call(self.programs / "leveret", *arguments.split())

    def size(self, real: int, smoke: int) -> int:
        return smoke if self.is_smoke else real

    def report(self, job: str, figures: str, ratio: float, goal: float) -> None:
        verdict = f"{figures}: {ratio:.2f}x, {'at or above' if ratio >= goal else 'BELOW'} the goal of {goal}x"
        print(f"{job}: {'ran' if self.is_smoke else verdict}", flush=True)

    def aside(self, figures: str) -> None:
        if not self.is_smoke:
            print(f"  {figures}", flush=True)


def check_losses(job: str, ours: float, theirs: float, tolerance: float) -> None:
    """A ratio counts only if both sides did the same work."""
    if not ours <= theirs * (1 + tolerance):
        sys.exit(f"{job}: the GPU's loss is {ours}, and the other side's {theirs}")


def dense(race: Race) -> None:
    """Adagrad moves 20 bytes a weight, and a copy 8."""
    bits = race.size(26, 10)
    ours, theirs = race.ours(f"dense {bits}"), race.theirs(f"dense {bits}")
    rate, copy = 20 * 2**bits / ours["seconds"] / 1e9, 8 * 2**bits / theirs["copy_seconds"] / 1e9
    race.report(f"Adagrad on 2^{bits} weights", f"{rate:.0f} GB/s against a copy's {copy:.0f}", rate / copy, 0.9)
    race.aside(f"a step takes {ours['seconds'] * 1e6:.0f} us, and PyTorch's {theirs['seconds'] * 1e6:.0f} us")


def linear(race: Race) -> None:
    """Both sides have the same 39 ids a row on the device, and take the same steps."""
    for spread in ["uniform", "skewed"]:
        race.ours(f"ids ids.bin {race.size(2**20, 1024)} {race.seed} {spread}")
        for batch in [race.size(4096, 64), race.size(65536, 512)]:
            command = f"linear ids.bin {race.size(24, 14)} {batch}"
            job, ours, theirs = f"Logistic, {spread} ids, batch {batch}", race.ours(command), race.theirs(command)
            check_losses(job, ours["loss"], theirs["loss"], 1e-3)
            figures = f"{ours['rate'] / 1e6:.1f} million examples a second against {theirs['rate'] / 1e6:.1f}"
            race.report(job, figures, ours["rate"] / theirs["rate"], 2)


def nets(race: Race) -> None:
    """Ours picks rows from a table, tallies errors and validates. PyTorch's takes ready-made batches."""
    for dims, goal in [("23,96,40,56,9,1", 2), ("128,256,256,1", 1)]:
        command = f"net {dims} {race.size(1024, 16)} {race.size(2**20, 64)}"
        ours, theirs = race.ours(command), race.theirs(command)
        figures = f"{ours['rate'] / 1e6:.1f} million rows a second against {theirs['rate'] / 1e6:.1f}"
        race.report(f"The net {dims}", figures, ours["rate"] / theirs["rate"], goal)
        race.aside(f"our AUC is then {ours['auc']:.3f}")


def bfgs(race: Race) -> None:
    """From the start of the process to the saved model, with the cache made beforehand."""
    rows, passes = race.size(10**7, 1000), race.size(100, 4)
    race.ours(f"clicks clicks.vw {rows} {race.seed}")
    race.ours(f"clicks test.vw {rows // 10} {race.seed + 1}")
    common = f"--loss_function logistic -b {race.size(22, 12)} --cache_file clicks.cache --holdout_off"
    race.leveret(f"{common} -d clicks.vw")
    (race.folder / "clicks.vw").unlink()

    def train(flags: str) -> tuple[float, float]:
        """The seconds, and the loss on new rows."""
        seconds = race.leveret(f"{common} {flags} -f model.lvr")[1]
        report = race.leveret("-t -i model.lvr -d test.vw")[0]
        return seconds, float(re.findall(r"average loss = ([\d.]+)", report)[0])

    search = f"--bfgs --passes {passes} --termination 0 --l2 10"
    (gpu, gpu_loss), (cpu, cpu_loss) = train(f"{search} --gpu"), train(f"{search} --replicas {os.cpu_count()}")
    job = f"--bfgs, {passes} passes over {rows:,} rows"
    check_losses(job, gpu_loss, cpu_loss, 0.05 if race.is_smoke else 2e-3)
    race.report(job, f"{gpu:.1f} s against {cpu:.1f} s on {os.cpu_count()} cores", cpu / gpu, 5)
    race.aside(f"the loss on new rows is {gpu_loss:.5f} against {cpu_loss:.5f}")
    for online_passes in [1, 2, 4, 8]:
        seconds, loss = train(f"--passes {online_passes}")
        race.aside(f"online learning, {online_passes} passes: {seconds:.1f} s, loss {loss:.5f}")
        if loss <= gpu_loss:
            return
    race.aside("online learning did not reach that loss")


def net_job(race: Race) -> None:
    """From the start of the process to the saved net, with reading the text."""
    rows, batch = race.size(10**7, 500), race.size(4096, 32)
    race.ours(f"teacher train.tsv {rows} {race.seed}")
    race.ours(f"teacher test.tsv {rows // 10} {race.seed + 1}")
    flags = f"--dims 23,256,256,1 --batch_size {batch} --batches {race.size(20_000, 8)} --patience 0"

    def train(place: str) -> tuple[float, float]:
        """The seconds, and the error on new rows."""
        seconds = race.leveret(f"net train -d train.tsv {flags} {place} --predict_only_model -f net.lvr")[1]
        figures = json.loads(race.leveret("net eval -i net.lvr -d test.tsv --format json")[0])
        return seconds, float(figures["weighted_error"])

    (gpu, gpu_loss), (cpu, cpu_loss), job = train("--gpu"), train(""), f"A net on {rows:,} rows"
    check_losses(job, gpu_loss, cpu_loss, 0.05)
    race.report(job, f"{gpu:.1f} s against {cpu:.1f} s on {os.cpu_count()} cores", cpu / gpu, 5)
    race.aside(f"the weighted error on new rows is {gpu_loss:.5f} against {cpu_loss:.5f}")


PARTS: dict[str, Callable[[Race], None]] = {part.__name__: part for part in [dense, linear, nets, bfgs, net_job]}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder that has leveret and examples/gpu_bench")
    parser.add_argument("torch", help="a Python that has PyTorch")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--smoke", action="store_true", help="run at tiny sizes on any adapter, and show no figure")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6))
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        race = Race(options.programs.resolve(), options.torch, Path(folder), options.seed, options.smoke)
        adapter = race.ours("adapter")
        if adapter["is_software"] and not options.smoke:
            sys.exit(f"{adapter['name']} is no GPU, and gives no GPU figure. --smoke checks that the benchmark runs.")
        print(f"Seed {options.seed}. Leveret on {adapter['name']}; {race.theirs('adapter')['name']}.", flush=True)
        for part in options.parts or PARTS:
            PARTS[part](race)


main()
