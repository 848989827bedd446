"""Runs `leveret serve` and PostgreSQL on loopback, and calls them."""

import glob
import http.client
import json
import os
import re
import shutil
import signal
import socket
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from bench.support.process import Command

# How long anything may take before it counts as never happening.
PATIENCE = 120


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


class Server:
    """A `leveret serve` that keeps its port when it is started again."""

    def __init__(self, program: Path, store: str | Path, *flags: str, wrapper: Command = ()) -> None:
        self.command = [*wrapper, program, "serve", "--store", store, *flags]
        self.port = quiet_port()
        self.start()

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def start(self) -> None:
        """Returns once it listens."""
        environment = {name: value for name, value in os.environ.items() if not name.endswith("_KEY")}
        command = [*self.command, "--port", str(self.port)]
        self.process = subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment)
        assert self.process.stderr
        line = self.process.stderr.readline()
        assert re.match(r"listening on https?://", line), line

    def stop(self, how: signal.Signals = signal.SIGKILL) -> str:
        """Ends it, unless it has ended, and returns what it has said since it started."""
        if self.process.returncode is not None:
            return ""
        self.process.send_signal(how)
        return self.process.communicate(timeout=PATIENCE)[1]

    def call(self, method: str, path: str, body: object = None, headers: Mapping[str, str] | None = None) -> Answer:
        """Sends bytes as they are, and any other body as JSON. A path without a leading slash is a bandit's."""
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            content = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
            connection.request(method, path if path.startswith("/") else f"/v1/bandits/{path}", content, headers or {})
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def ask(self, method: str, path: str, body: object = None) -> Any:
        """The JSON of a call that must succeed."""
        answer = self.call(method, path, body)
        assert answer.status in (200, 201), (method, path, answer.status, answer.body)
        return answer.json

    def log(self, bandit: str, query: str = "") -> list[Any]:
        answer = self.call("GET", f"{bandit}/log{query}")
        assert answer.status == 200, answer.body
        return [json.loads(line) for line in answer.body.splitlines()]

    def resident_megabytes(self) -> float:
        pages = int(Path(f"/proc/{self.process.pid}/statm").read_text().split()[1])
        return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


class Postgres:
    """A cluster of its own in `folder`. It will not run as root, so root runs it as the user `postgres`."""

    def __init__(self, folder: Path, wrapper: Command = ()) -> None:
        self.port = quiet_port()
        self.url = f"postgres://leveret@127.0.0.1:{self.port}/postgres"
        self.data = folder / "cluster"
        self.programs = Path(shutil.which("pg_ctl") or max(glob.glob("/usr/lib/postgresql/*/bin/pg_ctl"))).parent
        self.wrapper = list(wrapper)
        if os.geteuid() == 0:
            subprocess.run([*wrapper, "chown", "postgres", folder], check=True)
            self.wrapper += ["runuser", "-u", "postgres", "--"]
        self.run("initdb", "--no-sync", "--wal-segsize=1", "--auth=trust", "--username=leveret", "-D", self.data)
        self.start()

    def start(self, settings: Sequence[str] = ()) -> None:
        settings = [f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories=", *settings]
        options = " ".join(f"-c {setting}" for setting in settings)
        self.run("pg_ctl", "start", "--wait", "-D", self.data, "-o", options, "--log", os.devnull)

    def stop(self, mode: str = "immediate") -> None:
        """In the default mode it is as if the machine had failed. One that has ended by itself is left as it is."""
        self.run("pg_ctl", "stop", "--wait", "-D", self.data, "--mode", mode, check=False)

    def run(self, program: str, *arguments: str | Path, check: bool = True) -> None:
        command = [*self.wrapper, self.programs / program, *arguments]
        done = subprocess.run(command, cwd="/", capture_output=True, text=True)
        assert not (check and done.returncode), done.stdout + done.stderr


@contextmanager
def postgres() -> Iterator[Postgres]:
    with tempfile.TemporaryDirectory() as folder:
        database = Postgres(Path(folder))
        try:
            yield database
        finally:
            database.stop()


_ports = iter(range(20_000 + os.getpid() % 500 * 20, 32_768))


def quiet_port() -> int:
    """A free port below those that the system hands out, so that no connection takes it while its server is down."""
    for port in _ports:
        with socket.socket() as probe:
            try:
                probe.bind(("127.0.0.1", port))
            except OSError:
                continue
            return port
    raise RuntimeError("no port is free")


def wait_until(condition: Callable[[], object], what: str) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < deadline, f"it never happened that {what}"
        time.sleep(0.05)
