"""How fast `leveret serve` stores decisions, and how it behaves past that.

    python3 -m bench.speed.serve target/release [latency] [capacity] [overload] [memory] [--postgres] [--seed S]

latency   10,000 decisions of `news` a second for a minute, with their clicks, and the load on the same machine.
capacity  As many as 256 connections can have stored in half a minute.
overload  6,000 connections, which is more than the server takes.
memory    Its memory over ten million calls. It takes a quarter of an hour, and so runs only when it is named.
"""

import json
import os
import random
import resource
import subprocess
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.support.process import scratch_folder
from bench.support.script import absolute, argument_parser, fresh_seed, report_target
from bench.support.server import Server, postgres
from bench.workloads.logs import as_objects, recommendations

OFFERS = 20_000
RATE = 10_000
CALLS = 10_000_000


@dataclass
class Bench:
    programs: Path
    offers: Path
    has_postgres: bool

    @contextmanager
    def server(self, *flags: str) -> Iterator[Server]:
        """A server on a new store, whose bandit has been made."""
        with ExitStack() as stack:
            store = stack.enter_context(postgres()).url if self.has_postgres else stack.enter_context(scratch_folder())
            server = Server(self.programs / "leveret", store, *flags)
            stack.callback(server.stop)
            server.ask("PUT", "load", {})
            yield server

    def load(self, server: Server, rate: int, seconds: int, connections: int) -> Any:
        arguments = [f"127.0.0.1:{server.port}", self.offers, rate, seconds, connections]
        return json.loads(subprocess.check_output([self.programs / "examples/serve_load", *map(str, arguments)]))


def latency(bench: Bench) -> bool:
    with bench.server() as server:
        run = bench.load(server, RATE, 60, 256)
        stored = server.ask("GET", "load/report")["decisions"]
    figure = f"{stored / run['seconds']:,.0f}/s, {run['median']:.1f}, {run['p99']:.1f} and {run['slowest']:.0f} ms"
    is_met = stored >= 0.999 * RATE * 60 and run["p99"] < 10
    return report_target("Median, 99th percentile and slowest", figure, "10,000/s and 10 ms", is_met=is_met)


def capacity(bench: Bench) -> bool:
    with bench.server() as server:
        run = bench.load(server, 0, 30, 256)
    rate = run["decisions"] / run["seconds"]
    return report_target("Stored decisions", f"{rate:,.0f}/s", "10,000/s", is_met=rate >= RATE and not run["failed"])


def overload(bench: Bench) -> bool:
    with bench.server() as server:
        run = bench.load(server, 0, 15, 6000)
        stored = server.ask("GET", "load/report")["decisions"]
    figure = f"{stored / run['seconds']:,.0f}/s, {run['refused']:,} refused, {run['failed']:,} cut off"
    is_met = run["refused"] > 0 and not run["failed"] and stored == run["decisions"]
    return report_target("Past its capacity", figure, "refusals, and the rest stored", is_met=is_met)


def memory(bench: Bench) -> bool:
    megabytes = []
    calls = 0
    # A short log keeps the disk from filling.
    with bench.server("--keep", "1m") as server:
        while calls < CALLS:
            run = bench.load(server, 0, 30, 256)
            calls += run["decisions"] + run["rewards"]
            megabytes.append(server.resident_megabytes())
            print(f"{calls:12,} calls {megabytes[-1]:6.0f} MB", flush=True)
    middle = len(megabytes) // 2
    early, late = max(megabytes[:middle]), max(megabytes[middle:])
    figure = f"{early:.0f} MB, then {late:.0f} MB"
    return report_target("The most memory in each half", figure, "no growth", is_met=late <= 1.1 * early)


PARTS: dict[str, Callable[[Bench], bool]] = {part.__name__: part for part in [latency, capacity, overload, memory]}


def main() -> int:
    parser = argument_parser(__doc__)
    parser.add_argument("programs", type=absolute)
    parser.add_argument("parts", nargs="*", default=["latency", "capacity", "overload"])
    parser.add_argument("--postgres", action="store_true")
    parser.add_argument("--seed", type=int, default=fresh_seed())
    arguments = parser.parse_args()
    print(f"seed {arguments.seed}")
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    with scratch_folder() as folder, open(folder / "offers", "w") as file:
        for decision in recommendations(random.Random(arguments.seed), OFFERS, slate=20, catalogue=2000):
            offer = {"context": as_objects(decision.shared), "actions": list(map(as_objects, decision.actions))}
            print(decision.chances, json.dumps(offer, separators=(",", ":")), sep="\t", file=file, flush=True)
        # Otherwise the disk would be busy with this file during the first run.
        os.sync()
        bench = Bench(arguments.programs, folder / "offers", arguments.postgres)
        results = [PARTS[part](bench) for part in arguments.parts]
    return 0 if all(results) else 1


if __name__ == "__main__":
    raise SystemExit(main())
