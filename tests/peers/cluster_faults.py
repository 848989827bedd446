#!/usr/bin/env python3
"""Kills, stalls or cuts off a node at a random point of a job, again and again.

    cluster_faults.py target/release/leveret [--runs 200] [--seed 1]

Each node must end in time, either with the model of an undisturbed run or with no model and an error that names the
victim. A job with --checkpoint is then started again, and must give that model. Garbage goes to the job's ports
meanwhile. As root, a part of the runs has each node in a network namespace of its own, where links can be cut.
"""

import argparse
import os
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from cluster import coordinator, deal, places, run_together, start

TIMEOUT = 2.0
# For starting and ending processes on a busy machine.
SLACK = 1.5
JOBS = [
    "--loss_function logistic --sync_every 300 --passes 8 --holdout_off",
    "--loss_function logistic -b 20 --passes 12 --decay_learning_rate 0.9 --l2 1e-6 --early_terminate 9",
    "--loss_function logistic --bfgs --l2 1 --passes 25 --termination 0 --holdout_off",
]
SIZES = (2, 3, 5)


@dataclass
class Site:
    """Where a job runs: its coordinator, and the command of each node."""

    host: str
    port: int
    commands: list[list[str]]
    switch: str | None = None

    def link(self, node: int, state: str) -> None:
        ip(f"-n {self.switch} link set port{node} {state}")


@dataclass
class Reference:
    flags: str
    size: int
    model: bytes
    seconds: float


def ip(arguments: str) -> None:
    subprocess.run(["ip", *arguments.split()], check=True)


@contextmanager
def namespaces(program: list[str], name: str) -> Iterator[Site]:
    """A namespace for each node, and one with their switch and coordinator. None has a way out."""
    hosts = [f"{name}-{node}" for node in range(max(SIZES))]
    with ExitStack() as stack:
        for space in (name, *hosts):
            ip(f"netns add {space}")
            stack.callback(ip, f"netns delete {space}")
        for step in ("link add switch type bridge", "address add 10.9.0.1/24 dev switch", "link set switch up"):
            ip(f"-n {name} {step}")
        for node, host in enumerate(hosts):
            ip(f"-n {name} link add port{node} type veth peer name eth0 netns {host}")
            ip(f"-n {name} link set port{node} master switch up")
            ip(f"-n {host} address add 10.9.0.{node + 2}/24 dev eth0")
            ip(f"-n {host} link set eth0 up")
        server, *nodes = (
            ["ip", "netns", "exec", space, "env", f"LEVERET_SECRET={name}", *program] for space in (name, *hosts)
        )
        yield Site("10.9.0.1", stack.enter_context(coordinator(server, "--bind", "10.9.0.1")), nodes, name)


def listening_ports(process: int) -> list[int]:
    table = subprocess.run(["ss", "-Hltnp"], capture_output=True, text=True, check=True).stdout
    return [int(port) for port in re.findall(rf"127\.0\.0\.1:(\d+) .*pid={process},", table)]


def trial(rng: random.Random, site: Site, reference: Reference, data: Path, folder: Path) -> str:
    """Returns what happened, or raises an AssertionError."""
    victim, resumes = rng.randrange(reference.size), rng.random() < 0.5
    fault = rng.choice(["kill", "stall", "cut", "cut"] if site.switch else ["kill", "stall"])
    flags = f"{reference.flags} --quiet --timeout {TIMEOUT} -d {data}/{reference.size}/part{{rank}} -f {{rank}}.lvr"
    flags += " --checkpoint kept" * resumes
    commands = [
        site.commands[node] + place + flags.split()
        for node, place in enumerate(places(site.port, reference.size, site.host))
    ]
    with ExitStack() as stack:
        nodes = [start(command, folder) for command in commands[:-1]]
        for port in [] if site.switch else [site.port, *listening_ports(nodes[0].pid)]:
            with suppress(OSError):
                stranger = stack.enter_context(socket.create_connection(("127.0.0.1", port)))
                stranger.sendall(rng.choice([b"", b"\x89LVRTREE"]) + rng.randbytes(rng.randrange(200)))
        nodes.append(start(commands[-1], folder))
        for node in nodes:
            stack.callback(node.kill)
        time.sleep(rng.uniform(0, 1.2 * reference.seconds))
        if fault == "cut":
            site.link(victim, "down")
            stack.callback(site.link, victim, "up")
        else:
            nodes[victim].send_signal(signal.SIGKILL if fault == "kill" else signal.SIGSTOP)
        # With a checkpoint, the others then wait as long again for it to rejoin.
        deadline = time.monotonic() + TIMEOUT * (1 + resumes) + SLACK
        for number in sorted(range(len(nodes)), key=lambda number: number == victim):
            if number == victim:
                nodes[victim].send_signal(signal.SIGCONT)
                deadline += TIMEOUT * (1 + resumes)
            log = nodes[number].communicate(timeout=max(deadline - time.monotonic(), 0.1))[1]
            model = folder / f"{number}.lvr"
            assert model.read_bytes() == reference.model if model.exists() else nodes[number].returncode, (
                f"node {number}'s model"
            )
            if nodes[number].returncode and (number, fault) != (victim, "kill"):
                assert "error: " in log and not model.exists(), f"status {nodes[number].returncode}: {log}"
                assert number == victim or re.search(rf"node {victim}( is lost|,| did not join)", log), log
    has_failed = any(node.returncode for node in nodes)
    if resumes and has_failed:
        # Neighbours that were cut off may still look for each other in vain.
        time.sleep(1.1 * (fault == "cut"))
        again = zip(commands, places(site.port, reference.size, site.host), strict=True)
        runs = run_together([[*command, *place, "--timeout", "60"] for command, place in again], folder)
        assert not any(run.status for run in runs), runs
        assert all((folder / f"{node}.lvr").read_bytes() == reference.model for node in range(len(nodes))), "resumed"
    # SIGKILL can fall between naming a finished model and renaming it, and nobody is then left to remove it.
    excused = set(folder.glob(f".{victim}.lvr.*") if fault == "kill" else [])
    strays = [path.name for path in set(folder.rglob(".*")) - excused]
    assert not strays, f"after a {fault} of node {victim}, temporary files are left: {strays}"
    return f"{fault}, {'finished' if not has_failed else 'resumed' if resumes else 'clear error'}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", type=Path)
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--at-once", type=int, default=9)
    args = parser.parse_args()
    program, references = [str(args.program.resolve())], []
    with tempfile.TemporaryDirectory() as name, coordinator(program) as port, ExitStack() as stack:
        data = Path(name)
        for size in SIZES:
            folder = data / str(size)
            folder.mkdir()
            deal("documents", 1500, size, args.seed, folder)
            for flags in JOBS:
                (run,) = run_together([[*program, *f"{flags} --replicas {size} -d all -f all.lvr".split()]], folder)
                references.append(Reference(flags, size, (folder / "all.lvr").read_bytes(), 2 * run.wall_seconds))
        sites = [Site("localhost", port, [program] * max(SIZES))] * args.at_once
        if subprocess.run(["unshare", "--net", "--mount", "true"], stderr=subprocess.DEVNULL).returncode:
            print("Not run: links that are cut, which need the right to make network namespaces.")
        else:
            for at in range(0, args.at_once, 3):
                sites[at] = stack.enter_context(namespaces(program, f"leveret-{os.getpid()}-{at}"))

        def series(at: int) -> list[str]:
            outcomes = []
            for number in range(at, args.runs, len(sites)):
                rng, folder = random.Random(f"{args.seed} {number}"), data / f"run{number}"
                folder.mkdir()
                try:
                    outcomes.append(trial(rng, sites[at], rng.choice(references), data, folder))
                except (AssertionError, subprocess.TimeoutExpired) as error:
                    print(f"FAILED run {number}: {error}", flush=True)
                    outcomes.append("FAILED")
                shutil.rmtree(folder)
            return outcomes

        with ThreadPoolExecutor(len(sites)) as pool:
            counts = Counter(outcome for outcomes in pool.map(series, range(len(sites))) for outcome in outcomes)
    print("; ".join(f"{outcome}: {count}" for outcome, count in sorted(counts.items())))
    return min(counts["FAILED"], 1)


if __name__ == "__main__":
    sys.exit(main())
