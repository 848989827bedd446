"""Times the GPU beside PyTorch's best form, and whole jobs beside all of the processor's cores."""

import json
import os
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.support.process import Run, capture, scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed


@dataclass
class Race:
    programs: Path
    torch_python: str
    folder: Path
    seed: int
    # Whether to use tiny sizes on any adapter, to see that everything runs and agrees. No figure is then shown.
    is_smoke: bool

    def ours(self, arguments: str) -> Any:
        """The JSON result of a command of native/examples/gpu_bench."""
        return json.loads(self.call(self.programs / "examples/gpu_bench", *arguments.split()).output)

    def theirs(self, arguments: str) -> Any:
        """The JSON result of the same command with PyTorch."""
        script = Path(__file__).resolve().with_name("with_torch.py")
        device = "cpu" if self.is_smoke else "cuda"
        return json.loads(self.call(self.torch_python, script, device, *arguments.split()).output)

    def leveret(self, arguments: str) -> Run:
        return self.call(self.programs / "leveret", *arguments.split())

    def call(self, *command: str | Path) -> Run:
        return capture(command, self.folder).checked()

    def size(self, real: int, smoke: int) -> int:
        return smoke if self.is_smoke else real

    def report(self, job: str, figures: str, ratio: float, goal: float) -> None:
        verdict = f"{figures}: {ratio:.2f}x, {'at or above' if ratio >= goal else 'BELOW'} the goal of {goal}x"
        print(f"{job}: {'ran' if self.is_smoke else verdict}", flush=True)

    def detail(self, figures: str) -> None:
        if not self.is_smoke:
            print(f"  {figures}", flush=True)


@dataclass
class Training:
    """A whole job's time, and the loss of its model on new rows."""

    seconds: float
    loss: float


def main() -> None:
    parts = {part.__name__: part for part in [dense, linear, nets, bfgs, net_job]}
    parser = argument_parser(__doc__)
    parser.add_argument("programs", type=absolute, help="the folder that has leveret and examples/gpu_bench")
    parser.add_argument("torch", help="a Python that has PyTorch")
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)} (default: all)")
    parser.add_argument("--smoke", action="store_true", help="run at tiny sizes on any adapter, and show no figure")
    parser.add_argument("--seed", type=int, default=fresh_seed())
    options = parser.parse_args()
    with scratch_folder() as folder:
        race = Race(options.programs, options.torch, folder, options.seed, is_smoke=options.smoke)
        adapter = race.ours("adapter")
        if adapter["is_software"] and not options.smoke:
            sys.exit(f"{adapter['name']} is no GPU, and gives no GPU figure. --smoke checks that the benchmark runs.")
        print(f"Seed {options.seed}. Leveret on {adapter['name']}; {race.theirs('adapter')['name']}.", flush=True)
        for part in options.parts or parts:
            parts[part](race)


def dense(race: Race) -> None:
    """Adagrad moves 20 bytes a weight, and a copy 8."""
    bits = race.size(26, 10)
    ours = race.ours(f"dense {bits}")
    theirs = race.theirs(f"dense {bits}")
    rate = 20 * 2**bits / ours["seconds"] / 1e9
    copy_rate = 8 * 2**bits / theirs["copy_seconds"] / 1e9
    figures = f"{rate:.0f} GB/s against a copy's {copy_rate:.0f}"
    race.report(f"Adagrad on 2^{bits} weights", figures, rate / copy_rate, 0.9)
    race.detail(f"a step takes {ours['seconds'] * 1e6:.0f} us, and PyTorch's {theirs['seconds'] * 1e6:.0f} us")


def linear(race: Race) -> None:
    """Both sides have the same 39 ids a row on the device, and take the same steps."""
    for spread in ["uniform", "skewed"]:
        race.ours(f"ids ids.bin {race.size(2**20, 1024)} {race.seed} {spread}")
        for batch in [race.size(4096, 64), race.size(65536, 512)]:
            job = f"Logistic, {spread} ids, batch {batch}"
            command = f"linear ids.bin {race.size(24, 14)} {batch}"
            ours = race.ours(command)
            theirs = race.theirs(command)
            check_losses(job, ours["loss"], theirs["loss"], 1e-3)
            figures = f"{ours['rate'] / 1e6:.1f} million examples a second against {theirs['rate'] / 1e6:.1f}"
            race.report(job, figures, ours["rate"] / theirs["rate"], 2)


def nets(race: Race) -> None:
    """Ours picks rows from a table, sums errors and validates. PyTorch's takes ready-made batches."""
    for dims, goal in {"23,96,40,56,9,1": 2, "128,256,256,1": 1}.items():
        command = f"net {dims} {race.size(1024, 16)} {race.size(2**20, 64)}"
        ours = race.ours(command)
        theirs = race.theirs(command)
        figures = f"{ours['rate'] / 1e6:.1f} million rows a second against {theirs['rate'] / 1e6:.1f}"
        race.report(f"The net {dims}", figures, ours["rate"] / theirs["rate"], goal)
        race.detail(f"our AUC is then {ours['auc']:.3f}")


def bfgs(race: Race) -> None:
    """The time is from the start of the process to the saved model, with the cache made beforehand."""
    rows = race.size(10**7, 1000)
    passes = race.size(100, 4)
    race.ours(f"clicks clicks.vw {rows} {race.seed}")
    race.ours(f"clicks test.vw {rows // 10} {race.seed + 1}")
    common = f"--loss_function logistic -b {race.size(22, 12)} --cache_file clicks.cache --holdout_off"
    race.leveret(f"{common} -d clicks.vw")
    (race.folder / "clicks.vw").unlink()

    def train(flags: str) -> Training:
        seconds = race.leveret(f"{common} {flags} -f model.lvr").wall_seconds
        return Training(seconds, race.leveret("-t -i model.lvr -d test.vw").average_loss())

    search = f"--bfgs --passes {passes} --termination 0 --l2 10"
    gpu = train(f"{search} --gpu")
    cpu = train(f"{search} --replicas {os.cpu_count()}")
    report_job(race, f"--bfgs, {passes} passes over {rows:,} rows", gpu, cpu, 0.05 if race.is_smoke else 2e-3)
    for online_passes in [1, 2, 4, 8]:
        online = train(f"--passes {online_passes}")
        race.detail(f"online learning, {online_passes} passes: {online.seconds:.1f} s, loss {online.loss:.5f}")
        if online.loss <= gpu.loss:
            return
    race.detail("online learning did not reach that loss")


def net_job(race: Race) -> None:
    """The time is from the start of the process to the saved net. The loss is the weighted error."""
    rows = race.size(10**7, 500)
    race.ours(f"teacher train.tsv {rows} {race.seed}")
    race.ours(f"teacher test.tsv {rows // 10} {race.seed + 1}")
    common = f"--dims 23,256,256,1 --batch_size {race.size(4096, 32)} --batches {race.size(20_000, 8)} --patience 0"

    def train(flags: str) -> Training:
        seconds = race.leveret(f"net train -d train.tsv {common} {flags} --predict_only_model -f net.lvr").wall_seconds
        figures = json.loads(race.leveret("net eval -i net.lvr -d test.tsv --format json").output)
        return Training(seconds, figures["weighted_error"])

    report_job(race, f"A net on {rows:,} rows", train("--gpu"), train(""), 0.05)


def report_job(race: Race, job: str, gpu: Training, cpu: Training, tolerance: float) -> None:
    check_losses(job, gpu.loss, cpu.loss, tolerance)
    figures = f"{gpu.seconds:.1f} s against {cpu.seconds:.1f} s on {os.cpu_count()} cores"
    race.report(job, figures, cpu.seconds / gpu.seconds, 5)
    race.detail(f"the loss on new rows is {gpu.loss:.5f} against {cpu.loss:.5f}")


def check_losses(job: str, ours: float, theirs: float, tolerance: float) -> None:
    """A ratio counts only if both sides did the same work."""
    if not ours <= theirs * (1 + tolerance):
        sys.exit(f"{job}: the GPU's loss is {ours}, and the other side's {theirs}")


if __name__ == "__main__":
    main()
