#!/usr/bin/env python3
"""Plays one game against Qiyuan's AI, with one request a turn. Put your own thinking in `choose_move`.

pip install ./clients/python
python3 examples/rest_bot.py --server http://127.0.0.1:8080 --game morris
"""

import argparse
import random
import sys

from qiyuan import Client, Refused, View
from qiyuan.models import SeatSettings


def choose_move(view: View) -> str:
    """The server lists the legal moves, so a bot needs no rules to begin with."""
    return random.choice([move for move in view["legal_moves"] if move != "pass"] or ["pass"])


def play(client: Client, game: str, level: int) -> View:
    """Takes the first seat of a new session, and returns the view once the game is over."""
    me, *others = client.game(game)["seats"]
    seats: dict[str, SeatSettings] = {seat: {"type": "ai", "level": level} for seat in others}
    created = client.create_session({"game": game, "seats": seats | {me: {"type": "human", "name": "REST bot"}}})
    print(f"watch at {client.server}/#/replay/{created['id']}", flush=True)

    seat = client.with_token(created["tokens"][me])
    view: View = created
    while not view["result"]:
        if me in view["layouts_due"]:
            view = seat.act(view, "setup")
        elif me in view["to_move"]:
            view = seat.move(view, choose_move(view), wait=True)
        else:
            seat.request("GET", f"/v1/sessions/{view['id']}/events", after=view["seq"], wait_ms=25_000)
            view = seat.session(view["id"])
    return view


def main() -> None:
    parser = argparse.ArgumentParser(description="Play one game against Qiyuan's AI.")
    parser.add_argument("--server")
    parser.add_argument("--game", default="gomoku")
    parser.add_argument("--level", type=int, default=2)
    arguments = parser.parse_args()
    try:
        view = play(Client(arguments.server), arguments.game, arguments.level)
    except Refused as refusal:
        sys.exit(str(refusal))
    if result := view["result"]:
        print(f"{' and '.join(result['winners']) or 'nobody'} won after {view['ply']} moves: {result['reason']}")


if __name__ == "__main__":
    main()
