"""What the server's tests share."""

import subprocess
from pathlib import Path
from typing import Any

from bench.support.process import Command
from bench.support.server import Answer, Server, wait_until
from tests.reliability.workbench import PROGRAM, Workbench

OFFER: dict[str, Any] = {"context": {"plan": "pro"}, "actions": [{"id": "a"}, {"id": "b"}, {"id": "c"}]}
KEY = "the-full-key-0123456789"
PAGE_KEY = "the-key-of-pages"


def bearer(key: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"}


class ServerTest(Workbench):
    def serve(self, *flags: str, store: str | Path | None = None, wrapper: Command = ()) -> Server:
        server = Server(PROGRAM, store or self.folder / "store", *flags, wrapper=wrapper)
        self.addCleanup(server.stop)
        return server

    def assert_refused(self, answer: Answer, status: int, cause: str) -> None:
        self.assertEqual(answer.status, status, answer.body)
        self.assertIn(cause, answer.json["error"]["message"])

    def make_certificate(self) -> tuple[Path, Path]:
        """A certificate for this machine that signs itself, and its key."""
        certificate, key = self.folder / "certificate.pem", self.folder / "key.pem"
        command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2 -subj /CN=localhost"
        extensions = ["-addext", "subjectAltName=DNS:localhost,IP:127.0.0.1", "-addext", "basicConstraints=CA:FALSE"]
        subprocess.run(
            [*command.split(), *extensions, "-out", certificate, "-keyout", key], capture_output=True, check=True
        )
        return certificate, key


def end_windows(server: Server, bandit: str, **settings: object) -> None:
    """Ends the wait of every decision, so that all are in the log."""
    server.ask("PUT", bandit, {**settings, "window": 0})
    wait_until(lambda: server.ask("GET", bandit)["counts"]["pending"] == 0, "all windows ended")
