"""The installed package: its command and its stubs."""

import os
import re
import signal
import socket
import subprocess
import sys
from pathlib import Path

import leveret
from support import CHECKOUT, Case

SCRIPT = Path(sys.executable).parent / "leveret"


class Package(Case):
    def test_the_manual_s_examples_have_the_right_types(self):
        for page in ["docs/python.md", "python/README.md"]:
            code = "\n".join(re.findall(r"```python\n(.*?)```", (CHECKOUT / page).read_text(), re.DOTALL))
            (self.folder / "manual.py").write_text(code)
            self.run_tool("mypy --check-untyped-defs --ignore-missing-imports --follow-imports=silent manual.py")

    def test_the_stubs_are_those_of_the_module(self):
        self.run_tool("mypy.stubtest leveret._native")

    def run_tool(self, command):
        done = subprocess.run([sys.executable, "-m", *command.split()], cwd=self.folder, capture_output=True, text=True)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_the_command_is_installed_and_its_daemon_goes_into_the_background(self):
        self.assertEqual(subprocess.check_output([SCRIPT, "--version"], text=True), f"leveret {leveret.__version__}\n")
        flags = "--daemon --quiet --port 0 --port_file port --pid_file pid"
        subprocess.run([SCRIPT, *flags.split()], cwd=self.folder, check=True, stdout=subprocess.DEVNULL)
        self.addCleanup(os.kill, int((self.folder / "pid").read_text()), signal.SIGKILL)
        with socket.create_connection(("127.0.0.1", int((self.folder / "port").read_text()))) as daemon:
            daemon.sendall(b"| a\n")
            self.assertEqual(daemon.recv(10), b"0\n")
