"""The services of compose.yaml as plain processes, each with the name, address and settings that Docker would give it.

This must run as root in network and mount namespaces of its own, as `.ci/compose` arranges.
"""

import ipaddress
import os
import re
import shlex
import shutil
import signal
import subprocess
import time
from collections.abc import Callable
from pathlib import Path

import yaml

BINARY = Path(os.environ.get("QIYUAN_BIN", "target/debug/qiyuan")).resolve()
COMPOSE = Path("compose.yaml").read_text()
DOCKERFILE = Path("Dockerfile").read_text().replace("\\\n", " ")


def run(command: str, cwd: Path | None = None) -> None:
    subprocess.run(command, shell=True, check=True, cwd=cwd, stdout=subprocess.DEVNULL)


def eventually(check: Callable[[], object], what: str) -> None:
    give_up = time.monotonic() + 90
    while not check():
        assert time.monotonic() < give_up, f"it never happened: {what}"
        time.sleep(0.05)


def instruction(name: str) -> str:
    """The rest of the Dockerfile's last line that starts with `name`."""
    return str(re.findall(rf"^{name} (.*)", DOCKERFILE, re.MULTILINE)[-1])


def follow_header(folder: Path) -> dict[str, str]:
    """Runs the commands at the top of compose.yaml, short of Docker's own, and returns what .env then holds."""
    for command in re.findall(r"^#   (?!docker )(.*)", COMPOSE, re.MULTILINE):
        run(command, folder)
    return dict(line.split("=", 1) for line in (folder / ".env").read_text().splitlines())


class Topology:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.processes: dict[str, subprocess.Popen[bytes]] = {}
        self.read_settings()
        subnet = ipaddress.ip_network(self.compose["networks"]["default"]["ipam"]["config"][0]["subnet"])
        free = iter(subnet.hosts())
        run(f"ip link add hub type bridge && ip address add {next(free)}/{subnet.prefixlen} dev hub")
        run("ip link set hub up && mount -t tmpfs none /run")
        self.addresses = {
            name: service.get("networks", {}).get("default", {}).get("ipv4_address") or str(next(free))
            for name, service in self.services.items()
        }
        for name, address in self.addresses.items():
            run(f"ip netns add {name} && ip link add {name} master hub up type veth peer eth0 netns {name}")
            run(f"ip -n {name} address add {address}/{subnet.prefixlen} dev eth0")
            run(f"ip -n {name} link set eth0 up && ip -n {name} link set lo up")
        hosts = {"localhost": "127.0.0.1", **self.addresses}
        (folder / "hosts").write_text("".join(f"{address} {name}\n" for name, address in hosts.items()))
        run(f"mount --bind {folder}/hosts /etc/hosts")

    def read_settings(self) -> None:
        variables = follow_header(self.folder)
        self.compose = yaml.safe_load(re.sub(r"\$\{(\w+)[^}]*\}", lambda match: variables[match[1]], COMPOSE))
        self.services = self.compose["services"]

    def up(self) -> None:
        """Starts the services in the file's order, in which none comes before what it depends on."""
        self.read_settings()
        for name in self.services:
            self.start(name)

    def down(self) -> None:
        for name in list(self.processes):
            self.kill(name)

    def start(self, name: str) -> None:
        with (self.folder / f"{name}.log").open("ab") as log:
            command = self.inside(name, self.command(name))
            self.processes[name] = subprocess.Popen(command, stdout=log, stderr=log, cwd=self.folder)
        eventually(lambda: self.is_healthy(name), f"{name} is healthy")

    def kill(self, name: str) -> None:
        """Kills every process of the service, as the end of a container does."""
        while pids := subprocess.check_output(["ip", "netns", "pids", name]).split():
            subprocess.run(["sh", "-c", f'kill -{signal.SIGKILL.value} "$@"', "-", *pids], stderr=subprocess.DEVNULL)
        self.processes.pop(name).wait()

    def set_route(self, name: str, other: str, is_open: bool) -> None:
        run(f"ip -n {name} route {'delete' if is_open else 'add'} blackhole {self.addresses[other]}")

    def is_healthy(self, name: str) -> bool:
        assert self.processes[name].poll() is None, f"{name} has exited"
        check = self.services[name].get("healthcheck", {})
        if "test" in check:
            command = check["test"][1:]
        elif "build" in self.services[name] and not check.get("disable"):
            command = [str(BINARY), *yaml.safe_load(instruction("HEALTHCHECK").split(" CMD ")[1])[1:]]
        else:
            return True
        return subprocess.run(self.inside(name, command), capture_output=True).returncode == 0

    def inside(self, name: str, command: list[str]) -> list[str]:
        service = self.services[name]
        of_image = shlex.split(instruction("ENV")) if "build" in service else []
        own = [f"{key}={value}" for key, value in service.get("environment", {}).items()]
        usual = [f"PATH={os.environ['PATH']}", f"HOME={self.folder}"]
        return ["ip", "netns", "exec", name, "env", "-i", *usual, *of_image, *own, *command]

    def command(self, name: str) -> list[str]:
        service = self.services[name]
        match service.get("image", "").split(":")[0]:
            case "postgres":
                return self.postgres_command(service["environment"])
            case "caddy":
                file = self.folder / "Caddyfile"
                file.write_text(self.compose["configs"][service["configs"][0]["source"]]["content"])
                return ["caddy", "run", "--config", str(file), "--adapter", "caddyfile"]
            case _:
                return [str(BINARY), *service.get("command", yaml.safe_load(instruction("CMD")))]

    def postgres_command(self, environment: dict[str, str]) -> list[str]:
        """Like the postgres image, this takes the user and the password only while the volume is empty."""
        volume, user = self.folder / "database", environment["POSTGRES_USER"]
        as_owner = "setpriv --reuid postgres --regid postgres --clear-groups"
        if not volume.exists():
            volume.mkdir()
            shutil.chown(volume, "postgres")
            (self.folder / "password").write_text(environment["POSTGRES_PASSWORD"])
            run(f"{as_owner} initdb --no-sync -A trust -E UTF8 -U {user} --pwfile password database", self.folder)
            run(
                f"echo CREATE DATABASE {user} | {as_owner} postgres --single -D database -r /dev/null postgres",
                self.folder,
            )
            run("echo host all all all scram-sha-256 >> database/pg_hba.conf", self.folder)
        # A new container has a new set of process ids, in which the last one's lock is plainly stale.
        (volume / "postmaster.pid").unlink(missing_ok=True)
        return [*as_owner.split(), "postgres", "-D", str(volume), "-h", "*", "-k", ""]
