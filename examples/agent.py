#!/usr/bin/env python3
"""Plays any game at random: turnrun run pig --seat '2=exec:python3 agent.py'"""
import json
import random
import sys


def choose(view, events, moves):
    """Gets what the seat sees, and what has happened since its last move."""
    return random.choice(moves)


for line in sys.stdin.buffer:
    message = json.loads(line)
    # The other types are "start" and "end", which need no answer.
    if message["type"] == "ask":
        move = choose(message["view"], message["events"], message["moves"])
        # Standard output is for answers alone; print anything else to sys.stderr.
        answer = {"id": message["id"], "move": move}
        print(json.dumps(answer), flush=True)
