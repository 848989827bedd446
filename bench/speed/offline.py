"""Times `leveret eval` beside Vowpal Wabbit's `-t`, which gives IPS alone, and `leveret join` beside a Python dict.

    python3 -m bench.speed.offline target/release/leveret

A ratio is the median of five pairs, theirs over ours. Needs GNU time.
"""

import json
import time
from pathlib import Path
from random import Random
from statistics import median

from bench.support.process import Command, idle_run, peak_megabytes, run, scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed
from bench.support.vw import vowpal_wabbit
from bench.workloads.logs import WORKLOADS, news_dsjson

RUNS = 5
TRAINING_EVENTS = 1000
JOINED_DECISIONS = 100_000


def main() -> None:
    parser = argument_parser(__doc__)
    parser.add_argument("program", type=absolute)
    program = parser.parse_args().program
    print("job                       theirs s  ours s  ratio  ours MB")
    with scratch_folder() as folder:
        for name in ("tiny", "news", "news-dsjson"):
            evaluate(name, program, folder)
        join(program, folder)


def evaluate(name: str, program: Path, folder: Path) -> None:
    workload = WORKLOADS[name]
    events = workload.draw(fresh_seed(), workload.events)
    (folder / "past").write_text("".join(events[:TRAINING_EVENTS]))
    (folder / "log").write_text("".join(events[TRAINING_EVENTS:]))
    for model in ("model.lvr", "model.vw"):
        run([program, *workload.flags.split(), "-d", "past", "-f", model], folder).checked()
    log = ["-d", "log", *(["--dsjson", "--chain_hash"] if "--dsjson" in workload.flags else [])]
    start_up = idle_run(vowpal_wabbit(), folder).wall_seconds
    theirs = [*vowpal_wabbit(), "-t", "-i", "model.vw", *log]
    ours: Command = [program, "eval", "-i", "model.lvr", *log]
    pairs = [(seconds(theirs, folder) - start_up, seconds(ours, folder)) for _ in range(RUNS)]
    report(f"eval {name}", pairs, peak_megabytes(ours, folder))


def join(program: Path, folder: Path) -> None:
    write_decisions_and_rewards(folder)
    megabytes = (folder / "decisions").stat().st_size >> 20
    their_seconds = median(join_by_dict(folder) for _ in range(3))
    for memory in ("2G", "64M"):
        ours: Command = [program, *f"join --decisions decisions --rewards rewards -o joined --memory {memory}".split()]
        pairs = [(their_seconds, seconds(ours, folder)) for _ in range(RUNS)]
        report(f"join {megabytes} MB under {memory}", pairs, peak_megabytes(ours, folder))


def write_decisions_and_rewards(folder: Path) -> None:
    """Writes decisions of the `news` workload, and a reward for one in four."""
    rng = Random()
    samples = [json.loads(line) for line in news_dsjson(rng, 500)]
    with (folder / "decisions").open("w") as file:
        for number in range(JOINED_DECISIONS):
            decision = {key: value for key, value in rng.choice(samples).items() if key != "_label_cost"}
            print(json.dumps(decision | {"EventId": f"{number:032x}"}, separators=(",", ":")), file=file)
    rewarded = rng.sample(range(JOINED_DECISIONS), JOINED_DECISIONS // 4)
    (folder / "rewards").write_text("".join(f'{{"id": "{number:032x}", "reward": 1}}\n' for number in rewarded))


def join_by_dict(folder: Path) -> float:
    """Joins the files as a short script would, and returns the seconds that took."""
    started = time.perf_counter()
    with (folder / "rewards").open() as rewards:
        by_id = {reward["id"]: reward["reward"] for reward in map(json.loads, rewards)}
    with (folder / "decisions").open() as decisions, (folder / "theirs").open("w") as log:
        log.writelines(f'{{"_label_cost":{-by_id.get(json.loads(line)["EventId"], 0)},{line[1:]}' for line in decisions)
    return time.perf_counter() - started


def seconds(command: Command, folder: Path) -> float:
    return run(command, folder).checked().wall_seconds


def report(job: str, pairs: list[tuple[float, float]], megabytes: float) -> None:
    """Prints a row. Each pair is their seconds and ours."""
    their_seconds, our_seconds = map(median, zip(*pairs))
    ratio = median(theirs / ours for theirs, ours in pairs)
    print(f"{job:26}{their_seconds:8.2f}{our_seconds:8.2f}{ratio:6.1f}x{megabytes:9.0f}")


if __name__ == "__main__":
    main()
