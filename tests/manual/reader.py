"""A reader of the manual, who has every package installed and tries the examples in a copy of `examples/`."""

import contextlib
import functools
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import time
from pathlib import Path

from bench.support.process import CHECKOUT
from tests.manual.pages import Example
from tests.reliability.workbench import PROGRAM

# Seconds for one example.
PATIENCE = 120
# The manual's ports. Each stands for a free one, so that no example reaches a server that the test has not started.
PORTS = re.compile(r"\b(8383|26542|26543)\b")
MPI = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1", "OMPI_MCA_rmaps_base_oversubscribe": "1"}


@functools.cache
def rust_libraries() -> list[str]:
    """The arguments that let rustc use the crate as `./dev test` has built it."""
    build = "cargo test --locked --workspace --exclude leveret-wasm --exclude leveret-python --features leveret/mpi"
    output = subprocess.check_output([*build.split(), "--no-run", "-q", "--message-format=json"], cwd=CHECKOUT)
    arguments = ["-L", f"dependency={CHECKOUT}/target/debug/deps"]
    libraries = {}
    for message in map(json.loads, output.splitlines()):
        arguments += [f"-L{path}" for path in message.get("linked_paths", [])]
        if message["reason"] == "compiler-artifact":
            for name in message["filenames"]:
                if name.endswith(".rlib"):
                    libraries[message["target"]["name"]] = name
    return [*arguments, *(f"--extern={name}={libraries[name]}" for name in ["leveret", "serde", "pollster"])]


def free_port() -> str:
    with socket.create_server(("127.0.0.1", 0)) as server:
        return str(server.getsockname()[1])


class Reader:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.ports: dict[str, str] = {}
        self.background: list[subprocess.Popen[bytes]] = []
        shutil.copytree(CHECKOUT / "examples", folder, dirs_exist_ok=True)
        shutil.copytree(CHECKOUT / "target/npm/package", folder / "node_modules/leveret")

    def run(self, example: Example) -> str:
        """What the example prints. For a block of `sh`, that leaves out the report on standard error."""
        code = PORTS.sub(lambda port: self.ports.setdefault(port[0], free_port()), example.code)
        if example.language in ("sh", "console") and re.search(r"&( +#.*)?$", code):
            self.start(code)
            return ""
        errors = subprocess.STDOUT if example.language == "console" else subprocess.PIPE
        done = subprocess.run(
            self.command_for(example.language, code),
            cwd=self.folder,
            env=self.environment(code),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=errors,
            text=True,
            timeout=PATIENCE,
        )
        # A transcript may show a command that fails, and then its output says so.
        if done.returncode and not (example.language == "console" and example.output.startswith("error")):
            raise AssertionError(f"{code}\nended with {done.returncode}:\n{done.stdout}{done.stderr or ''}")
        return done.stdout if done.stdout.endswith("\n") or not done.stdout else f"{done.stdout}\n"

    def close(self) -> None:
        for process in self.background:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()

    def command_for(self, language: str, code: str) -> list[str]:
        if language in ("sh", "console"):
            return ["bash", "-o", "pipefail", "-ec", code]
        name = {"js": "example.mjs", "python": "example.py", "rust": "example.rs"}[language]
        (self.folder / name).write_text(code)
        if language == "rust":
            build = ["rustc", "--edition=2024", "-Dwarnings", "-Cstrip=symbols", name, *rust_libraries()]
            subprocess.run(build, cwd=self.folder, check=True)
            return ["./example"]
        return ["node", name] if language == "js" else [os.environ["WHEEL_PYTHON"], "-Werror::UserWarning", name]

    def environment(self, code: str) -> dict[str, str]:
        # Only the tests' build has MPI.
        programs = CHECKOUT / "target/debug" if "--mpi" in code else PROGRAM.parent
        return {**os.environ, **MPI, "PATH": f"{programs}:{os.environ['PATH']}", "no_proxy": "localhost,127.0.0.1"}

    def start(self, code: str) -> None:
        """Starts a command that ends in `&`, and waits until it listens if it has a port."""
        process = subprocess.Popen(
            ["bash", "-c", f"{code}\nwait $!"],
            cwd=self.folder,
            env=self.environment(code),
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        self.background.append(process)
        port = re.search(r"--port (\d+)", code)
        deadline = time.monotonic() + PATIENCE
        while port:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", int(port[1]))) == 0:
                    return
            if process.poll() is not None or time.monotonic() > deadline:
                raise AssertionError(f"{code}\ndoes not listen")
            time.sleep(0.02)
