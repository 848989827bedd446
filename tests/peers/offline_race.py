#!/usr/bin/env python3
"""Times `leveret eval` beside Vowpal Wabbit's `-t`, which gives IPS alone, and `leveret join` beside a Python dict.

    offline_race.py target/release/leveret

A ratio is the median of five pairs, theirs over ours. Needs GNU time.
"""

import json
import sys
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

from peer import Run, peak_megabytes, run, vowpal_wabbit
from workloads import WORKLOADS, news_dsjson

RUNS = 5


def main() -> None:
    ours, rng = str(Path(sys.argv[1]).resolve()), Random()
    print("job                       theirs s  ours s  ratio  ours MB")
    with tempfile.TemporaryDirectory() as name:
        for title in ("tiny", "news", "news-dsjson"):
            evaluate(title, ours, rng, Path(name))
        join(ours, rng, Path(name))


def evaluate(title: str, ours: str, rng: Random, folder: Path) -> None:
    workload, vw = WORKLOADS[title], vowpal_wabbit()
    lines = list(workload.lines(rng, workload.events))
    (folder / "past").write_text("".join(lines[:1000]))
    (folder / "log").write_text("".join(lines[1000:]))
    (folder / "empty").touch()
    for model in ("model.lvr", "model.vw"):
        succeed([ours, *workload.flags.split(), "-d", "past", "-f", model], folder)
    log = ["-d", "log", *(["--dsjson", "--chain_hash"] if "--dsjson" in workload.flags else [])]
    start_up = min(succeed([*vw, "-b", "1", "-d", "empty"], folder).wall_seconds for _ in range(3))
    theirs, command = [*vw, "-t", "-i", "model.vw", *log], [ours, "eval", "-i", "model.lvr", *log]
    pairs = [
        (succeed(theirs, folder).wall_seconds - start_up, succeed(command, folder).wall_seconds) for _ in range(RUNS)
    ]
    report(f"eval {title}", pairs, peak_megabytes(command, folder))


def join(ours: str, rng: Random, folder: Path, decisions: int = 100_000) -> None:
    """Decisions of the `news` workload, of which one in four has a reward."""
    kinds = [json.loads(line) for line in news_dsjson(rng, 500)]
    with (folder / "decisions").open("w") as file:
        for number in range(decisions):
            decision = {key: value for key, value in rng.choice(kinds).items() if key != "_label_cost"}
            print(json.dumps(decision | {"EventId": f"{number:032x}"}, separators=(",", ":")), file=file)
    rewarded = rng.sample(range(decisions), decisions // 4)
    (folder / "rewards").write_text("".join(f'{{"id": "{number:032x}", "reward": 1}}\n' for number in rewarded))
    theirs = median(join_by_dict(folder) for _ in range(3))
    for memory in ("2G", "64M"):
        command = [ours, *f"join --decisions decisions --rewards rewards -o joined --memory {memory}".split()]
        pairs = [(theirs, succeed(command, folder).wall_seconds) for _ in range(RUNS)]
        size = (folder / "decisions").stat().st_size >> 20
        report(f"join {size} MB under {memory}", pairs, peak_megabytes(command, folder))


def join_by_dict(folder: Path) -> float:
    started = time.perf_counter()
    with (folder / "rewards").open() as rewards:
        by_id = {reward["id"]: reward["reward"] for reward in map(json.loads, rewards)}
    with (folder / "decisions").open() as decisions, (folder / "theirs").open("w") as log:
        log.writelines(f'{{"_label_cost":{-by_id.get(json.loads(line)["EventId"], 0)},{line[1:]}' for line in decisions)
    return time.perf_counter() - started


def succeed(command: list[str], folder: Path) -> Run:
    result = run(command, folder)
    assert result.status == 0, result.log
    return result


def report(job: str, pairs: list[tuple[float, float]], megabytes: float) -> None:
    theirs, ours = (median(times) for times in zip(*pairs))
    print(f"{job:26}{theirs:8.2f}{ours:8.2f}{median(a / b for a, b in pairs):6.1f}x{megabytes:9.0f}")


if __name__ == "__main__":
    main()
