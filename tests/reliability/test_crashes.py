"""What is left after a kill, a full disk, a closed pipe, Ctrl-C, or an output that is also an input."""

import json
import random
import signal
import subprocess
import time
from collections import Counter

from tests.reliability.workbench import BANDIT, IS_LONG, Workbench, feed, note

WRITERS = [
    f"{BANDIT} -d log -f model.lvr -p predictions -c -k",
    f"{BANDIT} -d log -f model.vw --readable_model readable",
    "convert -d log -o log.lvd",
    "join --decisions decisions --rewards rewards -o joined",
]


class Crashes(Workbench):
    def write_decisions(self) -> None:
        line = '{"EventId":"e%d","a":[2,1],"p":[0.8,0.2],"c":{"_multi":[{"a":1},{"b":1}]}}\n'
        self.write("decisions", "".join(line % number for number in range(5000)).encode())
        self.write("rewards", b"id,reward\ne7,1\n")

    def events_in(self, model: str) -> int:
        return int(json.loads(self.succeed(f"leveret inspect {model} --format json"))["events"])

    def test_a_kill_during_a_save_leaves_the_old_model_or_the_new(self) -> None:
        self.write("wide", b"1 |" + b"".join(b" %d" % number for number in range(200_000)))
        rng = random.Random(1)
        outcomes = Counter[str]()

        def begin_save(name: str, model: bytes) -> "subprocess.Popen[bytes]":
            self.write(name, model)
            process = self.start(f"-i {name} -f {name} -p /dev/stdout --quiet")
            feed(process, b"-1 | 1 2\n")
            assert process.stdin
            process.stdin.close()
            return process

        for name in ["model.lvr", "model.vw"]:
            self.succeed(f"leveret -d wide -f {name}")
            old = self.read(name)
            process = begin_save(name, old)
            start = time.perf_counter()
            self.assertEqual(process.wait(), 0)
            seconds = time.perf_counter() - start
            new = self.read(name)
            self.assertNotEqual(old, new)
            kills = 0
            while kills < (250 if IS_LONG else 15):
                with begin_save(name, old) as process:
                    time.sleep(rng.uniform(0, seconds))
                    process.kill()
                self.assertTrue(self.read(name) in (old, new))
                if process.returncode == -signal.SIGKILL:
                    kills += 1
                    outcomes["the old model" if self.read(name) == old else "the new model"] += 1
                    for stray in self.folder.glob(f".{name}.*"):
                        outcomes["a hidden copy"] += 1
                        stray.unlink()
        note(f"kills during saves left {dict(outcomes)}")

    def test_a_kill_at_any_moment_leaves_each_output_whole(self) -> None:
        self.write_decisions()
        rng = random.Random(2)
        inputs = self.files()
        for command in WRITERS:
            start = time.perf_counter()
            self.succeed(f"leveret {command}")
            seconds = time.perf_counter() - start
            whole = self.files()
            for _ in range(50 if IS_LONG else 5):
                for name in self.files().keys() - inputs.keys():
                    (self.folder / name).unlink()
                with self.start(command) as process:
                    time.sleep(rng.uniform(0, seconds))
                    process.kill()
                for name, content in self.files().items():
                    self.assertTrue(name.startswith(".") or content == whole[name], f"{command}: {name}")

    def test_a_failed_write_leaves_every_file_as_it_was(self) -> None:
        self.write_decisions()
        for command in WRITERS:
            self.succeed(f"leveret {command}")
            before = self.files()
            self.refuse(f"trap '' XFSZ; ulimit -f 16; leveret {command} --hash_seed 1", "File too large")
            self.assertTrue(self.files() == before, command)
        self.refuse(f"leveret {BANDIT} -d log -f model.lvr -l 1 -p /dev/full", "No space left")
        self.assertTrue(self.files() == before)

    def test_a_closed_pipe_fails_the_run_and_a_closed_report_does_not(self) -> None:
        for stream, status in {"stdout": 1, "stderr": 0}.items():
            process = self.start("-f model.lvr -p /dev/stdout")
            getattr(process, stream).close()
            assert process.stdin
            process.stdin.write(b"1 | a\n")
            process.stdin.close()
            self.assertEqual(process.wait(), status)
            self.assertEqual("model.lvr" in self.files(), status == 0)

    def test_ctrl_c_saves_what_was_learned_and_keeps_what_was_there(self) -> None:
        self.succeed("echo '1 | a' | leveret -f model.lvr -r raw")
        signals = {"--threads 1": signal.SIGINT, "--threads 3": signal.SIGTERM, "--replicas 2": signal.SIGINT}
        for number, (flags, stop) in enumerate(signals.items(), 1):
            before = self.files()
            process = self.start(f"-i model.lvr -f model.lvr -p /dev/stdout -r raw --cache_file cache --quiet {flags}")
            for _ in range(3):
                feed(process, b"1 | a\n")
            # The pipe stays open, in the middle of an event.
            assert process.stdin and process.stderr
            process.stdin.write(b"1 | unfin")
            process.send_signal(stop)
            self.assertEqual(process.wait(), -stop)
            self.assertIn(b"saved the model to model.lvr", process.stderr.read())
            self.assertEqual(self.events_in("model.lvr"), 1 + 3 * number)
            kept = {f"model.lvr.previous-{number}": before["model.lvr"], "model.lvr": self.read("model.lvr")}
            self.assertTrue(self.files() == before | kept)

    def test_ctrl_c_ends_a_run_of_many_passes(self) -> None:
        process = self.start(f"{BANDIT} -d log -c --passes 1000000 --holdout_off -f model.lvr -P 2000")
        assert process.stderr
        next(line for line in process.stderr if b" 2000.0 " in line)
        process.send_signal(signal.SIGINT)
        process.communicate()
        self.assertEqual(process.returncode, -signal.SIGINT)
        self.assertGreaterEqual(self.events_in("model.lvr"), 2000)

    def test_a_link_stays_and_the_file_behind_it_is_written(self) -> None:
        self.succeed("mkdir models; ln -s models/new.lvr latest.lvr; ln -s loop.lvr loop.lvr")
        for _ in range(2):
            self.succeed(f"leveret {BANDIT} -d log -f latest.lvr; test -L latest.lvr -a -f models/new.lvr")
        self.refuse(f"leveret {BANDIT} -d log -f loop.lvr", "symbolic links")

    def test_an_output_never_replaces_an_input(self) -> None:
        self.write_decisions()
        self.succeed(f"leveret {BANDIT} -d log -f a.lvr; cp a.lvr b.lvr; ln -s log link; cp log m.2; cp log log.vw")
        before = self.files()
        for command in [
            f"{BANDIT} -d log -f link",
            f"{BANDIT} -p log < log",
            f"{BANDIT} -d log --cache_file ./log",
            f"{BANDIT} -d log -p new -r ../{self.folder.name}/new",
            f"{BANDIT} -d m.2 -f m --passes 2 --save_per_pass",
            "-t -i a.lvr -d log -p a.lvr",
            "convert -o log.vw < log.vw",
            "eval -d log -i a.lvr --report a.lvr",
            "merge a.lvr b.lvr -f b.lvr",
            "join --decisions 'deci*' --rewards rewards -o decisions",
            "net train -f log < log",
        ]:
            self.refuse(f"leveret {command}", "the same file")
        self.assertTrue(self.files() == before)
