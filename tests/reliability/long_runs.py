"""What takes minutes: 100 million events, the `unsafe` code under Valgrind, and a disk that is really full."""

import json
import random
import re
from pathlib import Path

from tests.reliability.workbench import BANDIT, Workbench, note

# A block of this many events is repeated this many times.
BLOCK = 100_000
BLOCKS = 1000


def resident_kb(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().split("VmRSS:")[1].split()[0])


def example(rng: random.Random) -> str:
    size = rng.random()
    return f"{2 * size + rng.gauss(0, 0.1):.2f} |U s:{size:.2f} u{rng.randrange(5000)}\n"


def decision(rng: random.Random) -> str:
    """Each of two kinds of user clicks more on the article with its own number."""
    user = rng.randrange(2)
    shown = rng.randrange(2)
    label = f"0:{-int(rng.random() < (0.3 if user == shown else 0.1))}:0.5"
    actions = [f"{label if article == shown else ''} |A a{article}\n" for article in range(2)]
    return f"shared |U u{user}\n" + "".join(actions) + "\n"


class LongRuns(Workbench):
    def learn_repeatedly(self, flags: str, events: list[str]) -> None:
        """Streams the block of events again and again, and checks the counts, the memory and the weights."""
        block = "".join(events).encode()
        memory = []
        process = self.start(f"{flags} -f model.lvr --threads 1")
        assert process.stdin
        for _ in range(BLOCKS):
            rest = memoryview(block)
            while rest:
                rest = rest[process.stdin.write(rest) :]
            memory.append(resident_kb(process.pid))
        report = process.communicate()[1].decode()
        for line in [f"number of examples = {BLOCK * BLOCKS}\n", f"weighted example sum = {BLOCK * BLOCKS}.000000"]:
            self.assertIn(line, report)
        self.assertEqual(json.loads(self.succeed("leveret inspect model.lvr --format json"))["events"], BLOCK * BLOCKS)
        early = max(memory[: BLOCKS // 100])
        late = max(memory)
        self.assertLess(late, early + 1024)
        if flags != "--auto":
            weights = self.succeed("leveret -i model.lvr --no_stdin --quiet --readable_model /dev/stdout")
            self.assertIsNone(re.search(r"(?i)\b(nan|inf)\b", weights), weights)
        note(f"{flags}: {early} KB after 1% of the events, and {late} KB at most")

    def test_a_regression(self) -> None:
        rng = random.Random(1)
        self.learn_repeatedly("-q UU", [example(rng) for _ in range(BLOCK)])
        predicted = self.succeed("echo '|U s:0.5' | leveret -t -i model.lvr --quiet -p /dev/stdout")
        self.assertAlmostEqual(float(predicted), 1, delta=0.1)

    def test_bandits(self) -> None:
        rng = random.Random(2)
        events = [decision(rng) for _ in range(BLOCK)]
        for flags in [BANDIT, "--auto"]:
            self.learn_repeatedly(flags, events)
            for user in range(2):
                self.write("visit", b"shared |U u%d\n|A a0\n|A a1\n" % user)
                scores = self.succeed("leveret -t -i model.lvr -d visit --quiet -r /dev/stdout")
                costs = dict(pair.split(":") for pair in re.findall(r"\d:[^\s,]+", scores))
                self.assertAlmostEqual(float(costs[str(user)]), -0.3, delta=0.05)
                self.assertAlmostEqual(float(costs[str(1 - user)]), -0.1, delta=0.05)

    def test_the_unsafe_code_under_valgrind(self) -> None:
        self.write("wide", b"".join(b"1 | %d %d\n" % (number * 7919, number) for number in range(50_000)))
        self.write("wide.svm", b"1 1:1 2:1 3:1 4:1 5:1 6:1 7:1 8:1\n0 1:2 2:2 3:2 4:2 5:2 6:2 7:2 8:2\n" * 70_000)
        for arguments in [
            f"{BANDIT} -d log -b 1",
            f"{BANDIT} -d log -b 3 --bag 3 --l1 1e-6 --cubic UAM",
            f"{BANDIT} -d log -b 21 --coin",
            "--auto -d log -b 1",
            "-d wide -b 21 --threads 2",
            "net train --libsvm -d wide.svm --batches 2",
        ]:
            self.succeed(f"valgrind -q --error-exitcode=9 leveret {arguments} --quiet")

    def test_a_full_file_system(self) -> None:
        script = f"""
            mkdir disk; mount -t tmpfs -o size=64k none disk
            echo '1 | a' | leveret -f disk/model.lvr; cp disk/model.lvr before
            leveret {BANDIT} -d log -f disk/model.lvr && exit 1
            cmp before disk/model.lvr; ls -A disk
        """
        result = self.shell(script, "unshare", "--map-root-user", "--mount")
        self.assertEqual(result.returncode, 0, result.stdout)
        self.assertRegex(result.stdout, r"No space left on device.*\nmodel.lvr\n$")
