"""Playing a game, or all of a player's games, with a function that chooses moves."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from threading import Thread

from .client import Client, Refused
from .models import Challenge, View
from .sockets import messages, watch

Chooser = Callable[[View], str]
TOURNAMENT_POLL_S = 2
log = logging.getLogger("qiyuan")


def play(client: Client, session: str, choose: Chooser, *, arrange: Chooser | None = None) -> View:
    """Plays the caller's seat to the end, and returns the last view. An illegal move raises `Refused`.

    `arrange` gives a Junqi layout. Without it, the server deals a good one.
    """
    answered = 0
    for view in watch(client, session):
        try:
            # A view from before our last command is not one to act on.
            if view["seq"] < answered:
                continue
            if view["status"] == "setup" and view["you"] in view["layouts_due"]:
                answered = client.act(view, "setup", arrange(view) if arrange else None)["seq"]
            elif view["you"] in view["to_move"]:
                answered = client.move(view, choose(view))["seq"]
        except Refused as refusal:
            # The game has moved on, as when our time ran out.
            if refusal.problem["status"] != 409:
                raise
    return view


def run_bot(
    client: Client,
    choose: Chooser,
    *,
    tournament: str | None = None,
    accept: Callable[[Challenge], bool] = lambda _: False,
    arrange: Chooser | None = None,
) -> None:
    """Plays every game of the client's player, each on a thread of its own, and the challenges that `accept` likes.

    With `tournament`, it signs up if need be and returns once that is over. If `choose` raises or is wrong, the error
    is logged and that game is resigned.
    """
    me, games, polled_at = client.me()["id"], dict[str, Thread](), 0.0
    if tournament:
        members = [member for entrant in client.tournament(tournament)["entrants"] for member in entrant["members"]]
        if all(member.get("player") != me for member in members):
            client.request("POST", f"/v1/tournaments/{tournament}/entrants", {"player": me})

    def play_or_resign(session: str) -> None:
        try:
            log.info("game %s: %s", session, play(client, session, choose, arrange=arrange)["result"])
        except Exception:
            log.exception("game %s: resigning", session)
            with suppress(Refused):
                client.act(client.session(session), "resign")

    for message in messages(client, "/v1/players/me"):
        sessions = [game["id"] for game in message.get("sessions", [])]
        games = {session: thread for session, thread in games.items() if thread.is_alive()}
        for session in [message["session"]] if message["type"] == "start" else sessions:
            if session not in games:
                games[session] = Thread(target=play_or_resign, args=[session], daemon=True)
                games[session].start()
        for challenge in [message["challenge"]] if "challenge" in message else message.get("challenges", []):
            if challenge["status"] == "open" and challenge["to"] == me:
                answer = "accept" if accept(challenge) else "decline"
                # It may have been cancelled meanwhile.
                with suppress(Refused):
                    client.request("POST", f"/v1/challenges/{challenge['id']}/{answer}")
        if tournament and time.monotonic() > polled_at + TOURNAMENT_POLL_S:
            if client.tournament(tournament)["status"] == "finished":
                return
            polled_at = time.monotonic()
