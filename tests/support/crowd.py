"""Puts a crowd on a board directly, since playing its runs would take minutes."""

import random
from datetime import timedelta

from chalicelib.db.boards import RowItem
from chalicelib.db.players import PlayerItem
from chalicelib.services.runs.scores import daily


def fill_board(site, count):
    """Today's daily, with scores that thin out towards the top. Returns them, highest first."""
    chance, now = random.Random(0), site.clock()
    scores = sorted((min(int(20 * chance.paretovariate(0.6)), 3_276_800) for _ in range(count)), reverse=True)
    items = []
    for place, gold in enumerate(scores):
        player_id = chance.randbytes(10).hex()
        score = daily(now.date()).key(player_id).new(score=gold, run_id=player_id)
        score.scored_at = now - timedelta(milliseconds=count - place)
        items.append(RowItem.of(score))
        if place < 1_000:
            items.append(PlayerItem.key(player_id).new(name=f"Player {place}", fingerprint=player_id))
    site.put(items)
    return scores
