"""Plays a clocked game and uploads its record, through a client generated from openapi.yaml."""

import io
import sys

from qiyuan_client import AuthenticatedClient, models
from qiyuan_client.api.exports import get_record
from qiyuan_client.api.games import list_games, read_records
from qiyuan_client.api.play import get_events, play_move
from qiyuan_client.api.sessions import create_session, get_session
from qiyuan_client.types import File


def main(url: str) -> None:
    # The generator wants a key for every route that can take one. This server has none, and ignores it.
    anyone = AuthenticatedClient(url, token="none", prefix="", auth_header_name="X-Api-Key")
    assert isinstance(list_games.sync(client=anyone), models.Catalogue)

    seats = models.SessionRequestSeatsType0()
    seats["black"] = models.SeatSettings(models.SeatKind.HUMAN)
    seats["white"] = models.SeatSettings(models.SeatKind.AI, level=2)
    clock = models.ClockSettings(initial_ms=600_000, increment_ms=1_000)
    created = create_session.sync(client=anyone, body=models.SessionRequest("gomoku", seats=seats, clock=clock))
    assert isinstance(created, models.Created), created
    black = AuthenticatedClient(url, token=created.tokens["black"])

    refusal = play_move.sync(created.id, client=black, body=models.MoveRequest("nowhere"))
    assert isinstance(refusal, models.Problem) and refusal.code == models.ProblemCode.UNREADABLE_MOVE, refusal
    view = get_session.sync(created.id, client=black)
    while isinstance(view, models.View) and view.status == models.Status.PLAYING:
        assert view.clock and view.clock.initial_ms == 600_000 and view.clock.remaining_ms["black"] > 0
        move = models.MoveRequest(view.legal_moves[view.ply * 37 % len(view.legal_moves)], revision=view.revision)
        view = play_move.sync(created.id, client=black, body=move, wait=True)
    assert isinstance(view, models.View) and view.result and view.ply >= 9, view

    log = get_events.sync(created.id, client=black)
    assert isinstance(log, models.Events), log
    assert [event.move for event in log.events if event.type_ == models.EventType.MOVE] == view.moves

    file = File(io.BytesIO(get_record.sync_detailed(created.id, client=black, format_="sgf").content))
    read = read_records.sync(models.ReadRecordsGame.GOMOKU, client=anyone, body=file)
    assert isinstance(read, models.Records) and isinstance(read.records[0], models.ReadRecord), read
    assert read.records[0].setup.moves == view.moves
    print(f"Python: played {view.ply} moves, and read their record back")


if __name__ == "__main__":
    main(sys.argv[1])
