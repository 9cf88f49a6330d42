"""What Discord's docs say that it refuses. Lengths are counted the stricter way, in UTF-16."""

import re

MESSAGE_FIELDS = {"content", "embeds", "components", "allowed_mentions", "flags"}
LINK = 5


def fits(text, most, least=1):
    assert least <= len(text.encode("utf-16-le")) // 2 <= most, f"not {least} to {most} characters: {text!r}"


def buttons_of(message):
    return [button for row in message.get("components", []) for button in row["components"]]


def check_message(message):
    assert message.keys() <= MESSAGE_FIELDS, message.keys()
    assert message.get("content") or message.get("embeds"), "an empty message"
    assert message.get("flags", 0) & ~(4 | 64 | 4096) == 0
    fits(message.get("content", ""), 2000, least=0)
    assert len(message.get("embeds", [])) <= 10
    for embed in message.get("embeds", []):
        assert embed.keys() <= {"description", "color"}
        fits(embed["description"], 4096)
    assert sum(len(embed["description"]) for embed in message.get("embeds", [])) <= 6000
    mentions = message.get("allowed_mentions", {})
    assert not ("users" in mentions and "users" in mentions.get("parse", []))
    assert len(mentions.get("users", [])) <= 100
    assert len(message.get("components", [])) <= 5
    for row in message.get("components", []):
        assert (row["type"], 1 <= len(row["components"]) <= 5) == (1, True)
    ids = [button["custom_id"] for button in buttons_of(message) if "custom_id" in button]
    assert len(ids) == len(set(ids)), f"a custom_id twice: {ids}"
    for button in buttons_of(message):
        assert button.keys() == {"type", "style", "label", "url" if button["style"] == LINK else "custom_id"}
        assert (button["type"], 1 <= button["style"] <= LINK) == (2, True)
        fits(button["label"], 80)
        if button["style"] == LINK:
            assert re.fullmatch(r"https?://\S{1,500}", button["url"]), button["url"]
        else:
            fits(button["custom_id"], 100)


def check_dialog(dialog):
    fits(dialog["custom_id"], 100)
    fits(dialog["title"], 45)
    assert 1 <= len(dialog["components"]) <= 5
    for part in dialog["components"]:
        assert (part["type"], part["component"]["type"]) == (18, 4)
        fits(part["label"], 45)


def check_commands(commands):
    for command in commands:
        assert command["integration_types"] == [0], "a new application can be installed only on a server"
        assert set(command["contexts"]) <= {0, 1}, "a private channel needs an installation by a user"
    for named in (commands, *(command.get("options", []) for command in commands)):
        assert len({each["name"] for each in named}) == len(named) <= 25
        for each in named:
            assert re.fullmatch(r"[-_a-z0-9]{1,32}", each["name"]), each["name"]
            fits(each["description"], 100)
            assert len(each.get("choices", [])) <= 25
            for choice in each.get("choices", []):
                fits(choice["name"], 100)


def refusal(check, body):
    """Discord's answer to a body that fails the check."""
    try:
        check(body)
    except AssertionError as error:
        return 400, {"message": f"Invalid Form Body: {error}", "code": 50035}
    return None


def pinged_by(message):
    """Without `allowed_mentions`, Discord lets an interaction or a webhook ping every user that it names."""
    allowed, content = message.get("allowed_mentions", {"parse": ["users"]}), message.get("content", "")
    named = set(re.findall(r"<@!?(\d+)>", content))
    users = named if "users" in allowed.get("parse", []) else named & set(allowed.get("users", []))
    return users | ({"everyone"} if "everyone" in allowed.get("parse", []) and "@everyone" in content else set())
