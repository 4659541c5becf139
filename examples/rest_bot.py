#!/usr/bin/env python3
"""Plays one game against Qiyuan's AI over REST. Needs only Python 3.10.

    python3 examples/rest_bot.py --server http://127.0.0.1:8080 --game morris

Put your own thinking in `choose_move`.
"""

import argparse
import json
import os
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError
from urllib.request import Request, urlopen

Json = dict[str, Any]
TRIES = 5


def choose_move(view: Json) -> str:
    """The server lists the legal moves, so a bot needs no rules to begin with."""
    moves: list[str] = view["legal_moves"]
    return random.choice([move for move in moves if move != "pass"] or moves)


def call(url: str, headers: dict[str, str], body: Json | None = None) -> Json:
    """A GET, or a POST if there is a body. Waits and tries again when the server is busy."""
    request = Request(url, None if body is None else json.dumps(body).encode(), headers)
    for _ in range(TRIES):
        try:
            with urlopen(request, timeout=60) as response:
                reply: Json = json.load(response)
                return reply
        except HTTPError as error:
            if error.code not in (429, 503):
                problem = json.load(error)
                sys.exit(f"{problem['code']}: {problem['detail']}")
            time.sleep(int(error.headers.get("Retry-After", 1)))
    sys.exit("the server is too busy")


def play(server: str, game: str, level: int) -> Json:
    """Takes the first seat of a new session, and returns the view once the game is over."""
    me, *others = call(f"{server}/v1/games/{game}", {})["seats"]
    seats = {me: {"type": "human", "name": "REST bot"}} | {seat: {"type": "ai", "level": level} for seat in others}
    api_key = os.environ.get("QIYUAN_API_KEY")
    view = call(f"{server}/v1/sessions", {"X-Api-Key": api_key} if api_key else {}, {"game": game, "seats": seats})
    print(f"watch at {server}/#/replay/{view['id']}", flush=True)

    session = f"{server}/v1/sessions/{view['id']}"
    token = {"Authorization": f"Bearer {view['tokens'][me]}"}
    while view["status"] != "finished":
        if me in view["layouts_due"]:
            # Junqi only. With no layout of ours, the server picks a good one.
            view = call(f"{session}/actions", token, {"type": "setup"})
        elif me in view["to_move"]:
            # The revision makes a retry safe, and `wait` holds the reply until the AI has answered.
            view = call(f"{session}/moves?wait=true", token, {"move": choose_move(view), "revision": view["revision"]})
        else:
            call(f"{session}/events?after={view['seq']}&wait_ms=25000", token)
            view = call(session, token)
    return view


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one game against Qiyuan's AI.")
    parser.add_argument("--server", default="http://127.0.0.1:8080")
    parser.add_argument("--game", default="gomoku")
    parser.add_argument("--level", type=int, default=2)
    arguments = parser.parse_args()
    view = play(arguments.server.rstrip("/"), arguments.game, arguments.level)
    winners = " and ".join(view["result"]["winners"]) or "nobody"
    print(f"{winners} won after {view['ply']} moves: {view['result']['reason']}")


if __name__ == "__main__":
    main()
