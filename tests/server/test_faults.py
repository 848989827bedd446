"""No acknowledged reward is lost, and none is learned twice, whatever fails.

LEVERET_LONG asks for 200 kills of each kind.
"""

import http.client
import itertools
import random
import subprocess
import threading
import time
from collections import Counter

from bench.support.script import not_run
from bench.support.server import Postgres, Server, postgres, wait_until
from tests.reliability.workbench import IS_LONG, note
from tests.server.support import OFFER, ServerTest, end_windows

KILLS = 200 if IS_LONG else 20
# Each bandit is named after its rule for rewards. Under `sum`, a decision gets two.
REWARDS = {"first": [1], "sum": [1, 2]}


class Load:
    """Callers that choose and reward on any server, and send each call again until it is acknowledged."""

    def __init__(self, servers: list[Server]) -> None:
        self.servers = servers
        # By bandit and decision, what its acknowledged rewards come to.
        self.rewards: dict[str, dict[str, int]] = {bandit: {} for bandit in REWARDS}
        self.refusals = Counter[str]()
        self.errors: list[object] = []
        self.decisions = 0
        self.is_ending = False
        for rule in REWARDS:
            servers[0].ask("PUT", rule, {"rewards": rule, "window": 3_600_000})
        self.threads = [threading.Thread(target=self.play, args=[seed], daemon=True) for seed in range(6)]
        for thread in self.threads:
            thread.start()

    def play(self, seed: int) -> None:
        luck = random.Random(seed)
        for number in itertools.takewhile(lambda _: not self.is_ending, itertools.count()):
            bandit = luck.choice(list(REWARDS))
            decision = f"{seed}-{number}"
            # The padding makes the journal long enough for snapshots.
            context = {"plan": number % 3, "_padding": luck.randbytes(300).hex() * 10}
            self.insist(luck, f"{bandit}/choose", {**OFFER, "context": context, "id": decision})
            rewards = REWARDS[bandit] if number % 3 else []
            for reward in rewards:
                body = {"id": decision, "reward": reward, "rewardId": reward if bandit == "sum" else None}
                answer, tries = self.insist(luck, f"{bandit}/reward", body)
                if answer["receipt"] not in (["learned", "repeated"] if tries > 1 else ["learned"]):
                    self.errors.append((body, answer))
            self.rewards[bandit][decision] = sum(rewards)
            self.decisions += 1

    def insist(self, luck: random.Random, path: str, body: object) -> tuple[dict[str, object], int]:
        """The answer, and the number of tries that it took."""
        tries = 0
        while True:
            tries += 1
            try:
                answer = luck.choice(self.servers).call("POST", path, body)
                if answer.status == 200:
                    return answer.json, tries
                self.refusals[f"{answer.status} {answer.json['error']['message']}"] += 1
            except (OSError, http.client.HTTPException):
                pass
            time.sleep(0.01)

    def await_progress(self, decisions: int = 10) -> None:
        goal = self.decisions + decisions
        wait_until(lambda: self.decisions >= goal, f"calls succeeded: {self.refusals}")

    def end(self) -> None:
        self.await_progress()
        self.is_ending = True
        for thread in self.threads:
            thread.join()


class Faults(ServerTest):
    def test_kills_of_one_server(self) -> None:
        self.kill_under_load([self.serve()])

    def test_kills_of_one_among_three(self) -> None:
        with postgres() as database:
            self.kill_under_load([self.serve(store=database.url) for _ in range(3)])

    def test_restarts_of_postgres(self) -> None:
        with postgres() as database:
            load = Load([self.serve(store=database.url) for _ in range(3)])
            for mode in ["immediate", "fast"] * (10 if IS_LONG else 1):
                load.await_progress(100)
                load.refusals.clear()
                database.stop(mode)
                self.await_refusal(load, "503 the store has failed")
                wait_until(lambda: load.servers[0].call("GET", "/healthz").status == 503, "it was unhealthy")
                self.assertEqual(load.servers[0].call("GET", "first/model").status, 200)
                database.start()
            self.check(load)

    def test_a_full_disk_under_sqlite(self) -> None:
        if not (disk := self.small_disk()):
            return
        load = Load([self.serve(store=self.folder / "disk/store", wrapper=disk)])
        for _ in range(10 if IS_LONG else 2):
            self.fill_until_refused(load, disk, "disk is full")
        self.check(load)

    def test_a_full_disk_under_postgres(self) -> None:
        if not (disk := self.small_disk()):
            return
        database = Postgres(self.folder / "disk", disk)
        self.addCleanup(database.stop)
        load = Load([self.serve(store=database.url) for _ in range(3)])
        self.fill_until_refused(load, disk, "503 the store has failed")
        # It gives up if it cannot write its own log.
        database.stop()
        database.start()
        self.check(load)

    def kill_under_load(self, servers: list[Server]) -> None:
        load = Load(servers)
        luck = random.Random(1)
        for _ in range(KILLS):
            load.await_progress()
            time.sleep(luck.random() / 4)
            server = luck.choice(servers)
            server.stop()
            server.start()
        self.check(load)
        self.assertEqual(load.refusals, {})

    def check(self, load: Load) -> None:
        load.end()
        self.assertEqual(load.errors, [])
        wait_until(lambda: all(it.call("GET", "sum").status == 200 for it in load.servers), "every server recovered")
        for bandit, rewards in load.rewards.items():
            end_windows(load.servers[0], bandit, rewards=bandit)
            lines = load.servers[-1].log(bandit)
            self.assertEqual(sorted((line["EventId"], -line["_label_cost"]) for line in lines), sorted(rewards.items()))
            for server in load.servers:
                report = server.ask("GET", f"{bandit}/report")
                total = round(report["reward"] * report["decisions"])
                learned = server.ask("GET", bandit)["learned"]
                self.assertEqual((report["decisions"], learned, total), (len(lines), len(lines), sum(rewards.values())))
        note(f"{load.decisions:,} decisions, {load.refusals.total():,} refusals")

    def await_refusal(self, load: Load, cause: str) -> None:
        wait_until(lambda: any(cause in refusal for refusal in list(load.refusals)), f"a call was refused: {cause}")

    def small_disk(self) -> list[str] | None:
        """Mounts one as `disk` in a namespace of its own, and returns the command that runs a program there."""
        (self.folder / "disk").mkdir()
        self.folder.chmod(0o755)
        script = "mount -t tmpfs -o size=256m disk disk && echo mounted && cat"
        pipe = subprocess.PIPE
        holder = subprocess.Popen(["unshare", "-m", "sh", "-c", script], cwd=self.folder, stdin=pipe, stdout=pipe)
        self.addCleanup(holder.communicate)
        assert holder.stdout
        if not holder.stdout.readline():
            not_run(f"{self.id()}: it must be able to mount a file system")
            return None
        return ["nsenter", "--mount", "--target", str(holder.pid)]

    def fill_until_refused(self, load: Load, disk: list[str], cause: str) -> None:
        load.await_progress(100)
        load.refusals.clear()
        filler = self.folder / "disk/filler"

        def is_refused() -> bool:
            # The database may let go of some room meanwhile.
            subprocess.run([*disk, "sh", "-c", f"cat /dev/zero >> {filler}"], stderr=subprocess.DEVNULL)
            return any(cause in refusal for refusal in list(load.refusals))

        wait_until(is_refused, f"a call was refused: {cause}")
        subprocess.run([*disk, "rm", filler], check=True)
