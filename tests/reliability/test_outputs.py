"""Outputs with unusual names, owners and modes, and signals as process managers send them."""

import gzip
import os
import signal
import subprocess
import time
from pathlib import Path

from tests.reliability.workbench import BANDIT, PROGRAM, Workbench, feed

DECISION = b'{"EventId":"e1","a":[2,1],"p":[0.8,0.2],"c":{"_multi":[{"a":1},{"b":1}]}}\n'
JOIN = "leveret join --decisions decisions --rewards rewards"


class Outputs(Workbench):
    def can_unshare(self, check: str) -> bool:
        """Whether this machine lets a process have namespaces of its own. If not, the run's summary says so."""
        if self.shell("unshare -rmpf true").returncode == 0:
            return True
        with Path(os.environ.get("LEVERET_NOT_RUN", "/dev/stderr")).open("a") as notes:
            print(f"{check}, which needs `unshare`.", file=notes)
        return False

    def test_any_name_of_standard_output_is_appended_to(self) -> None:
        self.succeed("echo first > out; echo '1 | a' > one; ln -s /dev/stdout link; ln -s /proc/self/fd folder")
        for name in ["/proc/self/fd/1", "link", "folder/1", "/dev/fd/1"]:
            self.succeed(f"leveret -d one -p {name} >> out")
        self.assertEqual(self.read("out"), b"first\n" + b"0\n" * 4)

    def test_a_dangling_link_to_another_output_is_refused(self) -> None:
        self.refuse(f"ln -s model.lvr link; leveret {BANDIT} -d log -f model.lvr -p link", "the same file")

    def test_an_output_that_cannot_be_replaced_fails_before_the_run(self) -> None:
        self.succeed("echo old | tee predictions locked mounted > source; chmod 444 locked")
        before = self.files()
        run = f"leveret {BANDIT} -d log -p predictions -f"
        self.refuse(f"{run} locked", "locked: the file is read-only")
        self.refuse(f"{run} {'m' * 250}", "the name is too long")
        if self.can_unshare("An output that is a mounted file"):
            self.refuse(f"unshare -rm sh -c 'mount --bind source mounted && {run} mounted'", "mount its folder")
        self.assertTrue(self.files() == before)
        self.succeed(f"{run} {'m' * 247}")

    def test_copies_of_private_data_stay_private(self) -> None:
        self.write("decisions", DECISION)
        self.write("rewards", b"id,reward\ne7,1\n")
        self.succeed(f"umask 022; chmod 600 log rewards; leveret {BANDIT} -d log -c; {JOIN} -o joined")
        self.succeed(f"umask 022; leveret {BANDIT} --cache_file piped < log")
        self.assertEqual(self.succeed("stat -c %a log.cache piped joined.rejects").split(), ["600"] * 3)

    def test_text_is_compressed_as_its_name_says(self) -> None:
        self.write("decisions", b"".join(DECISION.replace(b"e1", b"e%d" % number) for number in range(3000)))
        self.write("rewards", b"id,reward\ne1,1\n")
        self.succeed(f"{JOIN} -o plain; {JOIN} -o x.gz --rejects none.gz; {JOIN} -o x.zst")
        self.assertEqual(gzip.decompress(self.read("x.gz")), self.read("plain"))
        self.assertEqual(self.succeed("gzip -dc none.gz"), "")
        self.assertLess(len(self.read("x.zst")), len(self.read("plain")) // 4)
        self.succeed("leveret --cb_adf --dsjson -d plain -p p; leveret --cb_adf --dsjson -d x.zst -p p.gz")
        self.assertEqual(gzip.decompress(self.read("p.gz")), self.read("p"))

    def test_users_text_stays_one_cell_of_text(self) -> None:
        self.write("tagged", b'{"_tag": "a\\n1 b\\u001b[2J", "x": 1}\n')
        self.assertEqual(self.succeed("leveret --json -d tagged -p /dev/stdout --quiet"), "0 a_1 b_[2J\n")
        self.write("decisions", DECISION)
        self.write("rewards", b"id\treward\n=1+1\t1\n")
        self.succeed(f"{JOIN} -o joined")
        self.assertEqual(self.read("joined.rejects"), b"unknown_reward\trewards\t2\t'=1+1 1\n")

    def test_two_signals_at_once_still_save_the_model(self) -> None:
        for trial in range(10):
            process = self.start(f"-f {trial}.lvr -p /dev/stdout --quiet")
            for _ in range(2):
                feed(process, b"1 | a\n")
            process.send_signal(signal.SIGTERM)
            time.sleep(trial / 2000)
            process.send_signal(signal.SIGTERM)
            self.assertEqual(process.wait(), -signal.SIGTERM)
            self.assertIn(f"{trial}.lvr", self.files())

    def test_the_first_process_of_a_container_ends_at_a_signal(self) -> None:
        if not self.can_unshare("A coordinator that is a container's first process"):
            return
        command = ["unshare", "-rpf", "--kill-child", str(PROGRAM), "spanning-tree", "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as outer:
            try:
                assert outer.stdout
                self.assertIn(b"listening", outer.stdout.readline())
                os.kill(int(Path(f"/proc/{outer.pid}/task/{outer.pid}/children").read_text()), signal.SIGTERM)
                self.assertEqual(outer.wait(10), 128 + signal.SIGTERM)
            finally:
                outer.kill()


class Completions(Workbench):
    def test_bash_completes_commands_and_learner_flags(self) -> None:
        for start, word in {"conv": "convert", "--cb_explore_a": "--cb_explore_adf"}.items():
            script = f"""
                source <(leveret completions bash)
                COMP_WORDS=(leveret {start}) COMP_CWORD=1; _leveret leveret {start} leveret; echo "${{COMPREPLY[@]}}"
            """
            self.assertEqual(self.succeed(script), f"{word}\n")
