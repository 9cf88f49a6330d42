"""People in a Discord channel. Their commands and presses reach the app signed, and its replies become messages."""

import copy
import itertools
import json
from datetime import timedelta

from tests.support import discord_limits as limits
from tests.support.discord import CLIENT_ID, SIGNING_KEY
from tests.support.player import discord_user

PATH = "/discord/interactions"
MANAGE_SERVER = 1 << 5
PRIVATE = 64
AGREE = "Agree and go on"
REPLY_TIME = timedelta(seconds=3)

_ids = itertools.count(9 * 10**17)


def signed(body, moment, key=SIGNING_KEY):
    timestamp = str(int(moment.timestamp()))
    signature = key.sign(timestamp.encode() + body).signature.hex()
    return {"X-Signature-Ed25519": signature, "X-Signature-Timestamp": timestamp}


class Message:
    """`private` is the name of the one person who sees it, if it is private. `edits` counts those made with a token."""

    def __init__(self, data, private=None, token=None):
        self.id, self.data, self.private, self.token, self.edits = str(next(_ids)), data, private, token, 0

    @property
    def text(self):
        return "\n".join([self.data["content"], *(embed["description"] for embed in self.data.get("embeds", []))])

    @property
    def labels(self):
        return [button["label"] for button in limits.buttons_of(self.data)]

    def button(self, label):
        """The first whose label begins so."""
        found = [button for button in limits.buttons_of(self.data) if button["label"].startswith(label)]
        assert found, f"No {label} among {self.labels}: {self.text}"
        return found[0]

    def copy(self):
        """As it is now, on the screen of somebody who will get no update."""
        return copy.deepcopy(self)


class Channel:
    """`messages` are those that everybody sees. With `server=None` it is a direct message.

    `pings` has a Discord id for each ping so far. `late` has the interactions that were not answered in time.
    Many threads may use it at once.
    """

    def __init__(self, site, server="500000000000000001"):
        self.site, self.server, self.id = site, server, str(next(_ids))
        self.messages, self.pings, self.people, self._all = [], [], {}, {}
        self.late = []
        site.serve_with(discord=site.discord.app_with_key)

    def __getitem__(self, name):
        return self.people.setdefault(name, Person(self, name))

    def deliver(self, person, interaction):
        """Returns the message that the reply made or changed, or a dialog's JSON."""
        return self.ask(person, interaction)()

    def ask(self, person, interaction):
        """The app gets the interaction. Returns the function that lets its reply land."""
        body, made, hooks = json.dumps(interaction).encode(), self.site.clock(), self.site.discord.hooks
        reply = self.site.request("POST", PATH, body, signed(body, made)).ok()

        def land():
            with hooks.lock:
                if self.site.clock() - made > REPLY_TIME:
                    self.late.append(interaction)
                    return Message({"content": "This interaction failed"}, person.name)
                original = self._take(person, interaction, reply)
                if isinstance(original, Message):
                    hooks.of_interactions[CLIENT_ID, interaction["token"]] = self, original, made
                return original

        return land

    def post(self, data, private=None, token=None):
        message = Message(data, private, token)
        self._all[message.id] = message
        self.pings += sorted(limits.pinged_by(data))
        if not private:
            self.messages.append(message)
        return message

    def _take(self, person, interaction, reply):
        data = reply["data"]
        if reply["type"] == 9:
            assert interaction["type"] != 5, "A dialog cannot be answered with a dialog."
            limits.check_dialog(data)
            return data
        limits.check_message(data)
        if reply["type"] == 7:
            assert "flags" not in data, "An update cannot change who sees a message."
            message = self._all[interaction["message"]["id"]]
            message.data = message.data | data
            return message
        assert reply["type"] == 4
        return self.post(data, person.name if data.get("flags", 0) & PRIVATE else None)


class Person:
    """`last` is their latest interaction, to be sent again. Somebody who `agrees` does so as soon as they are asked."""

    def __init__(self, channel, name):
        self.channel, self.name, self.user = channel, name, discord_user(name)
        self.permissions, self.nick, self.agrees, self.last = 0, None, True, None

    def command(self, command, /, **options):
        users = {value.user["id"]: value.user for value in options.values() if isinstance(value, Person)}
        values = {name: value.user["id"] if isinstance(value, Person) else value for name, value in options.items()}
        listed = [{"name": name, "value": value} for name, value in values.items()]
        return self.send(2, {"name": command, "type": 1, "options": listed, "resolved": {"users": users}})

    def begin(self, message, label):
        """A press whose reply is still on its way. Call the result to let it land."""
        pressed = self.interaction(3, {"custom_id": message.button(label)["custom_id"], "component_type": 2}, message)
        return self.channel.ask(self, pressed)

    def press(self, message, label, updated=None):
        """`updated` is the message as Discord has it, if that is ahead of what the person saw."""
        return self.send(3, {"custom_id": message.button(label)["custom_id"], "component_type": 2}, updated or message)

    def type(self, message, label, text):
        dialog = self.press(message, label)
        field = {"type": 4, "custom_id": dialog["components"][0]["component"]["custom_id"], "value": text}
        parts = [{"type": 18, "component": field}]
        return self.send(5, {"custom_id": dialog["custom_id"], "components": parts}, message)

    def again(self):
        return self.channel.deliver(self, self.last)

    def send(self, kind, data, message=None):
        self.last = self.interaction(kind, data, message)
        reply = self.again()
        asked = isinstance(reply, Message) and AGREE in reply.labels
        return self.press(reply, AGREE) if asked and self.agrees else reply

    def interaction(self, kind, data, message=None):
        channel, number = self.channel, next(_ids)
        member = {"user": self.user, "nick": self.nick, "permissions": str(self.permissions)}
        return {
            "type": kind,
            "id": str(number),
            "application_id": CLIENT_ID,
            "token": f"interaction-token-{number}",
            "channel_id": channel.id,
            "data": data,
            **({"guild_id": channel.server, "member": member} if channel.server else {"user": self.user}),
            **({"message": {"id": message.id, **message.data}} if message else {}),
        }
