"""Plays a whole tournament: QIYUAN_SERVER=… QIYUAN_TOKEN=… python3 tournament_bot.py TOURNAMENT_ID"""

import random
import sys

from qiyuan import Client, View, run_bot


def choose(view: View) -> str:
    return random.choice(view["legal_moves"])


run_bot(Client(), choose, tournament=sys.argv[1])
