"""Sockets that connect again whenever they are lost."""

import json
import time
from collections.abc import Iterator
from typing import Any, cast

from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from .client import Client
from .models import View

Message = dict[str, Any]


def messages(client: Client, path: str, query: str = "") -> Iterator[Message]:
    """From the socket of the resource at `path`. Each connection begins with a `state`; a quiet second is a `tick`."""
    url = f"{client.server.replace('http', 'ws', 1)}{path}/ws?{query}"
    while True:
        # It waits for the server to be back, and raises if the resource or the token is gone.
        client.request("GET", path)
        try:
            # The pings, which go on while the caller thinks, find a connection that has died in silence.
            with connect(url, additional_headers=client.headers, ping_interval=5, ping_timeout=10) as socket:
                while True:
                    try:
                        text = socket.recv(timeout=1)
                    except TimeoutError:
                        text = '{"type": "tick"}'
                    yield json.loads(text)
        except (OSError, WebSocketException):
            time.sleep(0.2)


def apply(view: View, event: Message) -> View:
    """The view after `event`."""
    after = {**view, **{name: value for name, value in event.items() if name in view}}
    board = {**view["board"], **event.get("board", {})}
    after["board"] = {point: piece for point, piece in board.items() if piece}
    after["moves"] = (view["moves"] + ([event["move"]] if "move" in event else []))[: after["ply"]]
    if view["you"] not in after["to_move"]:
        after["legal_moves"] = []
    return cast(View, after)


def watch(client: Client, session: str) -> Iterator[View]:
    """The caller's view of a session, now and after each change, until it is finished.

    It has `legal_moves` on the caller's turn.
    """
    view: View | None = None
    for message in messages(client, f"/v1/sessions/{session}", "legal_moves=true"):
        if message["type"] == "state":
            view = cast(View, message["session"])
        elif view and "seq" in message:
            view = apply(view, message)
        else:
            continue
        yield view
        if view["result"]:
            return
