"""Games go on, and lose nothing, whichever part of compose.yaml dies."""

import http.client
import json
import tempfile
import threading
import time
import unittest
from pathlib import Path
from typing import Any

from topology import Topology, eventually

Json = dict[str, Any]


def send(method: str, path: str, body: Json | None = None, headers: dict[str, str] | None = None) -> tuple[int, bytes]:
    """One request to the proxy. The status is 0 if no reply came."""
    connection = http.client.HTTPConnection("proxy", 8080, timeout=20)
    try:
        connection.request(method, path, json.dumps(body) if body else None, headers or {})
        reply = connection.getresponse()
        return reply.status, reply.read()
    except (OSError, http.client.HTTPException):
        return 0, b""
    finally:
        connection.close()


def call(path: str, token: str = "", body: Json | None = None) -> Json:
    """Repeats a request until it gets through, as the API's docs tell clients to."""
    for _ in range(600):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        status, reply = send("POST" if body else "GET", path, body, headers)
        if status not in (0, 429, 502, 503):
            assert status < 300, reply
            return dict(json.loads(reply))
        time.sleep(0.1)
    raise AssertionError(f"{path} never got through")


class Player(threading.Thread):
    """Plays clocked games against the AI, so that each turn needs the proxy, a node, the database and the worker."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.acknowledged: dict[str, list[str]] = {}
        self.turns = 0
        self.is_wanted = True
        self.has_finished = False

    def run(self) -> None:
        seats = {"black": {"type": "human"}, "white": {"type": "ai", "level": 1}}
        while self.is_wanted:
            view = call("/v1/sessions", body={"game": "gomoku", "seats": seats, "clock": {"initial_ms": 600_000}})
            path, token = f"/v1/sessions/{view['id']}", view["tokens"]["black"]
            while self.is_wanted and view["status"] == "playing":
                time.sleep(0.05)
                known = self.acknowledged.get(path, [])
                if view["to_move"] == ["black"]:
                    move = view["legal_moves"][view["ply"] * 37 % len(view["legal_moves"])]
                    known = [*known, move]
                    view = call(f"{path}/moves", token, {"move": move, "revision": view["revision"]})
                    self.turns += 1
                else:
                    view = call(path, token)
                assert view["moves"][: len(known)] == known and len(view["moves"]) <= len(known) + 1, (view, known)
                self.acknowledged[path] = view["moves"]
        self.has_finished = True


class ComposeTest(unittest.TestCase):
    def setUp(self) -> None:
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        self.folder.chmod(0o755)
        self.topology = Topology(self.folder)
        self.addCleanup(self.topology.down)
        self.players = [Player() for _ in range(3)]

    def await_turns(self, when: str) -> None:
        goals = {player: player.turns + 3 for player in self.players}
        eventually(lambda: all(it.turns >= goals[it] or not it.is_alive() for it in goals), f"play goes on {when}")
        self.assertTrue(all(player.is_alive() for player in self.players), when)

    def test_games_outlive_every_part(self) -> None:
        try:
            self.topology.up()
            for player in self.players:
                player.start()
            self.await_turns("at first")
            self.check_the_proxy()
            self.kill_each_part()
            self.cut_one_node_off()
            self.check_the_games_after_a_second_start()
        except BaseException:
            for log in self.folder.glob("*.log"):
                print(f"--- {log.name}", *log.read_text().splitlines()[-15:], sep="\n")
            raise

    def check_the_proxy(self) -> None:
        self.assertEqual(send("GET", "/metrics")[0], 404)
        upgrade = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
        socket = f"{next(iter(self.players[0].acknowledged))}/ws"
        self.assertEqual(send("GET", socket, headers={**upgrade, "Sec-WebSocket-Key": "A" * 22 + "=="})[0], 101)

    def kill_each_part(self) -> None:
        for name, service in self.topology.services.items():
            self.topology.kill(name)
            if name.startswith("api-"):
                self.await_turns(f"without {name}")
            self.assertEqual(service["restart"], "unless-stopped")
            self.topology.start(name)
            self.await_turns(f"after {name} is back")

    def cut_one_node_off(self) -> None:
        self.topology.set_route("api-1", "postgres", is_open=False)
        # The proxy picks a node at random, so 30 replies in a row mean that it no longer picks this one.
        eventually(lambda: all(send("GET", "/v1/sessions")[0] == 200 for _ in range(30)), "the proxy avoids api-1")
        self.await_turns("while api-1 has no database")
        self.topology.set_route("api-1", "postgres", is_open=True)
        eventually(lambda: self.topology.is_healthy("api-1"), "api-1 recovers")

    def check_the_games_after_a_second_start(self) -> None:
        for player in self.players:
            player.is_wanted = False
            player.join()
            self.assertTrue(player.has_finished)
        self.topology.down()
        self.topology.up()
        for player in self.players:
            for path, moves in player.acknowledged.items():
                stored = [event["move"] for event in call(f"{path}/events")["events"] if event["type"] == "move"]
                self.assertEqual(stored[: len(moves)], moves)
                self.assertLessEqual(len(stored), len(moves) + 1)
