"""A client for the Qiyuan game server. `qiyuan.models` has a type for each of the API's objects."""

from .bot import play, run_bot
from .client import Client, Refused
from .models import View
from .sockets import watch

__all__ = ["Client", "Refused", "View", "play", "run_bot", "watch"]
