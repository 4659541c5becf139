"""The REST API, with retries."""

import os
import time
import uuid
from collections.abc import Mapping
from typing import Any, cast

import httpx

from . import models

PASSING_STATUSES = (408, 429, 502, 503, 504)


class Refused(Exception):
    """The server refused a request, which changed nothing."""

    def __init__(self, problem: models.Problem) -> None:
        super().__init__(f"{problem['code']}: {problem['detail']}")
        self.problem = problem


class Client:
    """One caller. What is not given comes from QIYUAN_SERVER, QIYUAN_TOKEN and QIYUAN_API_KEY.

    `token` is a player's, a seat's or an owner's. A request is repeated for up to `patience` seconds while the server
    is away or busy.
    """

    def __init__(
        self, server: str | None = None, token: str | None = None, *, api_key: str | None = None, patience: float = 300
    ) -> None:
        self.server = (server or os.environ.get("QIYUAN_SERVER", "http://127.0.0.1:8080")).rstrip("/")
        self.api_key = os.environ.get("QIYUAN_API_KEY") if api_key is None else api_key
        self.token = os.environ.get("QIYUAN_TOKEN") if token is None else token
        self.patience = patience
        headers = {"Authorization": self.token and f"Bearer {self.token}", "X-Api-Key": self.api_key}
        self.headers = {name: value for name, value in headers.items() if value}
        # Longer than the longest poll.
        self._http = httpx.Client(base_url=self.server, headers=self.headers, timeout=httpx.Timeout(90, connect=10))

    def with_token(self, token: str) -> "Client":
        return Client(self.server, token, api_key=self.api_key, patience=self.patience)

    def request(
        self, method: str, path: str, body: Mapping[str, Any] | None = None, **query: str | int
    ) -> httpx.Response:
        """Any route. Its `Idempotency-Key` keeps a repeat from creating anything twice."""
        give_up, pause, once = time.monotonic() + self.patience, 0.05, {"Idempotency-Key": str(uuid.uuid4())}
        while True:
            try:
                reply = self._http.request(method, path, json=body, params=query or None, headers=once)
            except (httpx.NetworkError, httpx.TimeoutException, httpx.RemoteProtocolError):
                if time.monotonic() > give_up:
                    raise
                time.sleep(pause := min(2 * pause, 1))
                continue
            wait = float(asked) if (asked := reply.headers.get("Retry-After", "")).isdigit() else 1
            if reply.status_code in PASSING_STATUSES and time.monotonic() + wait < give_up:
                time.sleep(wait)
            elif reply.headers.get("Content-Type") == "application/problem+json":
                raise Refused(reply.json())
            else:
                return reply.raise_for_status()

    def game(self, game: str) -> models.Game:
        return cast(models.Game, self.request("GET", f"/v1/games/{game}").json())

    def create_player(self, name: str) -> models.SignedIn:
        return cast(models.SignedIn, self.request("POST", "/v1/players", {"name": name}).json())

    def me(self) -> models.Player:
        return cast(models.Player, self.request("GET", "/v1/players/me").json())

    def create_session(self, body: models.SessionRequest) -> models.Created:
        return cast(models.Created, self.request("POST", "/v1/sessions", body).json())

    def join(self, session: str, body: models.JoinRequest | None = None) -> models.Joined:
        return cast(models.Joined, self.request("POST", f"/v1/sessions/{session}/join", body).json())

    def session(self, session: str) -> models.View:
        return cast(models.View, self.request("GET", f"/v1/sessions/{session}").json())

    def move(self, view: models.View, move: str, *, wait: bool = False) -> models.View:
        """Plays in the position that `view` shows, so a repeat cannot play twice. `wait` awaits the AI's reply."""
        body = {"move": move, "revision": view["revision"]}
        return cast(models.View, self.request("POST", f"/v1/sessions/{view['id']}/moves", body, wait=wait).json())

    def act(self, view: models.View, action: models.ActionType, layout: str | None = None) -> models.View:
        body = {"type": action, "seq": view["seq"], "layout": layout}
        return cast(models.View, self.request("POST", f"/v1/sessions/{view['id']}/actions", body).json())

    def create_tournament(self, body: models.TournamentRequest) -> models.CreatedTournament:
        return cast(models.CreatedTournament, self.request("POST", "/v1/tournaments", body).json())

    def start_tournament(self, tournament: str) -> models.Tournament:
        return cast(models.Tournament, self.request("POST", f"/v1/tournaments/{tournament}/start").json())

    def tournament(self, tournament: str) -> models.Tournament:
        return cast(models.Tournament, self.request("GET", f"/v1/tournaments/{tournament}").json())
