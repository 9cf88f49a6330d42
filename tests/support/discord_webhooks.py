"""Discord's webhooks: a channel's, and the one that each interaction's token is, with their lives and rate limits."""

import itertools
import math
import threading
from collections import defaultdict
from datetime import UTC, datetime, timedelta

from tests.support import discord_limits

TOKEN_LIFE = timedelta(minutes=15)
# So many requests in so many seconds. Discord documents neither figure, and its headers tell only of the first.
EACH_WEBHOOK, EACH_CHANNEL = (5, 2), (30, 60)
UNKNOWN_WEBHOOK = 404, {"message": "Unknown Webhook", "code": 10015}
UNKNOWN_MESSAGE = 404, {"message": "Unknown Message", "code": 10008}
INVALID_TOKEN = 401, {"message": "Invalid Webhook Token", "code": 50027}


class Webhooks:
    """`faults` are the requests that a careful application would not have made. A test fails if there are any."""

    def __init__(self):
        self.clock = lambda: datetime.now(UTC)
        self.lock = threading.RLock()
        self.of_channels = {}  # By id and token: the list that its messages go to.
        self.of_interactions = {}  # By id and token: the `Channel`, its @original, and when it was made.
        self.faults = []
        self._dead, self._used, self._ids = set(), defaultdict(list), itertools.count(7 * 10**17)

    def forget(self):
        """For a test that winds the site back."""
        self._dead.clear()
        self._used.clear()

    def answer(self, method, key, message_id, query, body):
        with self.lock:
            if key in self._dead:
                self.faults.append(f"{method} with a token that was refused before")
            channel, original, made = self.of_interactions.get(key, (self.of_channels.get(key), None, None))
            if made and self.clock() - made >= TOKEN_LIFE:
                self.faults.append(f"{method} with a token that has run out")
                return INVALID_TOKEN
            if channel is None:
                self._dead.add(key)
                return UNKNOWN_WEBHOOK
            if wait := max(self._wait(key, *EACH_WEBHOOK), self._wait(id(channel), *EACH_CHANNEL)):
                self.faults.append(f"{method} over a rate limit")
                limited = {"message": "You are being rate limited.", "retry_after": wait, "global": False}
                return 429, limited, ("Retry-After", str(math.ceil(wait)))
            for bucket in (key, id(channel)):
                self._used[bucket].append(self.clock())
            if method != "DELETE" and (refused := discord_limits.refusal(discord_limits.check_message, body)):
                reply = refused
            elif original is None:
                reply = self._for_a_channel(method, key, query, body)
            else:
                reply = self._for_an_interaction(method, key, channel, original, message_id, body)
            return *reply, *self._headers(key)

    def _for_a_channel(self, method, key, query, body):
        if method == "DELETE":
            del self.of_channels[key]
            return 204, b""
        if query.get("with_components") != "true":
            body["components"] = []
        self.of_channels[key].append(body)
        return 200, {"id": str(next(self._ids)), **body}

    def _for_an_interaction(self, method, key, channel, original, message_id, body):
        if method == "POST":
            message = channel.post(body, token=key)
            return 200, {"id": message.id, **body}
        sent = (each for each in channel.messages if (each.id, each.token) == (message_id, key))
        message = original if message_id == "@original" else next(sent, None)
        if message is None or not (message.private or message in channel.messages):
            self._dead.update([key] * (message_id == "@original"))
            return UNKNOWN_MESSAGE
        if method == "DELETE":
            channel.messages.remove(message)
            return 204, b""
        message.data = message.data | body
        message.edits += 1
        return 200, {"id": message.id, **message.data}

    def _recent(self, bucket, seconds):
        """The seconds until each request of the window leaves it."""
        ages = [(self.clock() - at).total_seconds() for at in self._used[bucket]]
        return [seconds - age for age in ages if 0 <= age < seconds]

    def _wait(self, bucket, most, seconds):
        recent = self._recent(bucket, seconds)
        return min(recent) if len(recent) >= most else 0

    def _headers(self, key):
        most, seconds = EACH_WEBHOOK
        recent = self._recent(key, seconds)
        told = {"Limit": most, "Remaining": most - len(recent), "Reset-After": f"{max(recent, default=0):.3f}"}
        return [(f"X-RateLimit-{name}", str(value)) for name, value in told.items()]
