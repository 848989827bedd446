"""The networks that a test job runs on: the loopback interface, or namespaces whose links can be cut."""

import subprocess
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from bench.support.cluster import Coordinator, start_coordinator


@dataclass
class Network:
    coordinator: Coordinator
    # For each node, the command that runs Leveret on its host.
    programs: list[list[str]]
    # The namespace that holds the switch. On the loopback interface there is none.
    switch: str | None = None

    def new_job(self, total: int, flags: str) -> list[list[str]]:
        """The command of each node of a new job."""
        return [program + node + flags.split() for program, node in zip(self.programs, self.coordinator.new_job(total))]

    def set_link(self, node: int, state: str) -> None:
        """Sets a node's link to the switch `up` or `down`."""
        ip(f"-n {self.switch} link set port{node} {state}")


def can_make_namespaces() -> bool:
    return subprocess.run(["unshare", "--net", "--mount", "true"], stderr=subprocess.DEVNULL).returncode == 0


@contextmanager
def namespaces(program: list[str], name: str, nodes: int) -> Iterator[Network]:
    """Makes a namespace for each node, and one with their switch and coordinator. None has a way out."""
    hosts = [f"{name}-{node}" for node in range(nodes)]

    def inside(namespace: str) -> list[str]:
        return ["ip", "netns", "exec", namespace, "env", f"LEVERET_SECRET={name}", *program]

    with ExitStack() as stack:
        for namespace in (name, *hosts):
            ip(f"netns add {namespace}")
            stack.callback(ip, f"netns delete {namespace}")
        for step in ("link add switch type bridge", "address add 10.9.0.1/24 dev switch", "link set switch up"):
            ip(f"-n {name} {step}")
        for node, host in enumerate(hosts):
            ip(f"-n {name} link add port{node} type veth peer name eth0 netns {host}")
            ip(f"-n {name} link set port{node} master switch up")
            ip(f"-n {host} address add 10.9.0.{node + 2}/24 dev eth0")
            ip(f"-n {host} link set eth0 up")
        coordinator = stack.enter_context(start_coordinator(inside(name), "10.9.0.1"))
        yield Network(coordinator, [inside(host) for host in hosts], switch=name)


def ip(arguments: str) -> None:
    subprocess.run(["ip", *arguments.split()], check=True)
