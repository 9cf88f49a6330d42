import doctest
import io
import json
import socket
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import convert

from chalicelib.engine.deathroll import CASH_OUT, Dice, Run, abandon, allowed, apply, stake
from chalicelib.engine.deathroll.moves import Move, MoveKind
from chalicelib.links import Link, link_in
from deathroll.verifier import proof, sources
from tests.support.client import ROOT
from tests.support.tampering import KEY, LIES, RUN_ID, shown, tampered, true_run, walked_off

COMMITMENT = "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def played(client, mode="endless", **seed):
    run = client.move(client.sit(mode), "stake", gold=40, **seed)
    while "roll" in run["allowed"]:
        run = client.move(run, "roll")
    return client.move(run, "cash-out")


def test_a_true_run_is_verified(verify):
    status, said = verify(true_run())
    assert status == 0
    assert said.startswith(f"Run {RUN_ID} (Endless): verified.")
    assert "15 rolls in 3 duels, leaving 20 gold" in said
    assert said.endswith(f"shown before the first stake: {COMMITMENT}\n")


@pytest.mark.parametrize("lie", LIES)
def test_every_lie_is_named(verify, lie):
    run, words = tampered(lie)
    status, said = verify(run)
    assert (status, "FAILED" in said) == (1, True)
    assert words in said


def test_of_two_false_rolls_the_first_is_named(verify):
    run = true_run()
    run["duels"][2]["rolls"][0]["value"] = run["duels"][1]["rolls"][2]["value"] = 9
    assert "Duel 2, roll 3:" in verify(run)[1]


def test_every_kind_of_ending_is_verified(verify):
    runs = [walked_off(), shown([CASH_OUT]), shown([10, 110]), shown([10] * 15)]
    assert {run["ending"]: verify(run)[0] for run in runs} == {
        "abandoned": 0,
        "cashed_out": 0,
        "bust": 0,
        "completed": 0,
    }


@given(st.from_regex(r"[a-z0-9_-]{0,8}", fullmatch=True), st.randoms(), st.integers(0, 200))
def test_whatever_the_engine_plays_is_verified(seed, chance, length):
    dice, run, moves = Dice(KEY, seed), Run(), []
    while run.ending is None and len(moves) < length:
        kind = chance.choice([kind for kind in allowed(run) if kind is not MoveKind.CASH_OUT])
        moves.append(stake(chance.choice([10, 10, run.gold // 2 + 5])) if kind is MoveKind.STAKE else Move(kind))
        run = apply(run, moves[-1], dice)
    seen = convert(shown(moves, seed, ending=abandon), proof.Run)
    proof.check(seen, KEY)
    assert seen.score == run.gold


@pytest.mark.parametrize("seen", [COMMITMENT, COMMITMENT.upper(), " 630dcd29… ", f'"{COMMITMENT}"'])
def test_the_commitment_that_was_seen_is_compared(verify, seen):
    status, said = verify(true_run(), "--commitment", seen)
    assert (status, "is the one you saw" in said) == (0, True)


def test_another_commitment_or_seed_than_the_players_fails(verify):
    assert verify(true_run(), "--commitment", "630dcd28") == (
        1,
        f"Run {RUN_ID} (Endless): FAILED. Its commitment is {COMMITMENT}, not the one you saw.\n",
    )
    assert verify(true_run(), "--seed", "mine")[0] == 1
    assert verify(shown([10, CASH_OUT], "mine"), "--seed", "mine")[0] == 0


@pytest.mark.parametrize("option", [("--commitment", "630d"), ("--commitment", "z" * 64), ("--key", "00" * 31)])
def test_hex_that_proves_nothing_is_refused(verify, capsys, option):
    with pytest.raises(SystemExit):
        verify(true_run(), *option)
    assert "64 hex digits" in capsys.readouterr().err


def test_a_run_saved_while_sealed_is_checked_once_its_key_is_given(verify):
    run = shown([10, stake(50)], day=date(2027, 1, 4))
    run["fair"]["key"] = None
    status, said = verify(run)
    assert (status, "not revealed until 02:00 UTC on the day after 2027-01-04" in said) == (2, True)
    assert verify(run, "--key", KEY.hex())[0] == 0
    assert verify(run, "--key", "00" * 32)[0] == 1


@pytest.mark.parametrize(
    ("text", "api"),
    [
        ("https://tavern.example/#/replay/ID", "https://tavern.example/api"),
        ("https://tavern.example/#/check/ID/", "https://tavern.example/api"),
        ("https://tavern.example#/review/ID?duel=3", "https://tavern.example/api"),
        ("https://tavern.example/index.html?sign_in=ok#/run/ID", "https://tavern.example/api"),
        ("  <HTTPS://Tavern.Example/%23/replay/ID>\n", "https://tavern.example/api"),
        (
            "Deathroll Endless\n💰 200 gold · #3\nWatch: https://tavern.example/#/replay/ID.",
            "https://tavern.example/api",
        ),
        ("[my run](https://tavern.example/#/replay/ID)", "https://tavern.example/api"),
        ("tavern.example/#/replay/ID", "https://tavern.example/api"),
        ("localhost:8000/#/replay/ID", "http://localhost:8000/api"),
        ("127.0.0.1:8000/api/runs/ID", "http://127.0.0.1:8000/api"),
        ("https://tavern.example/api/runs/ID/review", "https://tavern.example/api"),
        ("https://gateway.example/dev/runs/ID", "https://gateway.example/dev"),
        ("http://[::1]:8000/runs/ID", "http://[::1]:8000"),
    ],
)
def test_a_link_is_understood_as_people_paste_it(text, api):
    assert link_in(text.replace("ID", RUN_ID)) == Link(api, RUN_ID)


@pytest.mark.parametrize("text", ["", RUN_ID, "missing.json", "tavern.example/#/replay/0123", "\x1b[2J", "x" * 300])
def test_what_is_neither_a_file_nor_a_link_is_refused(verify, text):
    status, said = verify(text)
    assert (status, "no file, and no link to a run" in said, "\x1b" in said) == (2, True, False)


def test_an_endless_run_is_verified_by_its_link(verify, server, client):
    run = played(client, seed="my-seed")
    for path in ("#/replay", "#/check", "api/runs"):
        status, said = verify(f"{server.url}/{path}/{run['id']}", "--commitment", run["fair"]["commitment"])
        assert (status, f"leaving {run['score']} gold" in said) == (0, True)


def test_a_daily_is_verified_once_its_day_has_closed(verify, server, client, clock):
    link = f"{server.url}/#/check/{played(client, 'daily')['id']}"
    clock.advance(hours=16, minutes=59)
    status, said = verify(link)
    assert (status, "its key is not revealed yet" in said) == (2, True)
    clock.advance(minutes=1)
    assert verify(link)[0] == 0


def test_a_daily_with_dice_of_its_own_fails(verify, server, client, clock, monkeypatch):
    link = f"{server.url}/#/check/{played(client, 'daily')['id']}"
    clock.advance(days=1)
    monkeypatch.setattr("chalicelib.services.runs.days.proof", lambda context, day: (COMMITMENT, KEY))
    status, said = verify(link)
    assert (status, "not the one published for that day" in said) == (1, True)


def test_a_tavern_that_does_not_answer_is_named(verify):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        site = f"127.0.0.1:{deaf.getsockname()[1]}"
        status, said = verify(f"{site}/#/replay/{RUN_ID}")
    assert (status, said.startswith(f"deathroll: Could not reach http://{site}/api/runs/{RUN_ID}: ")) == (2, True)


def test_a_players_downloaded_data_is_checked_run_by_run(verify, client):
    for mode in ("endless", "daily", "endless"):
        played(client, mode)
    data = client.get("/me/export")
    status, said = verify(data)
    assert (status, said.splitlines()[-1]) == (0, "3 runs: 2 verified, 0 failed, 1 still sealed.")
    next(run for run in data["runs"] if run["fair"]["key"])["score"] += 1
    assert verify(data)[0] == 1
    assert "for one run" in verify(data, "--commitment", COMMITMENT)[1]
    assert "one page of your data" in verify(data | {"next": "more"})[1]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_is_read(verify, encoding):
    assert verify(json.dumps(true_run(), indent=2).replace("\n", "\r\n").encode(encoding))[0] == 0


def test_a_run_is_read_from_a_pipe_a_list_or_a_refusal(verify, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(json.dumps(true_run()).encode())))
    assert [verify(source)[0] for source in ("-", [true_run()], {"code": "run_ended", "run": true_run()})] == [0, 0, 0]


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "is not JSON (line 1, column 1)"),
        (b'{"id":\n', "is not JSON (line 2, column 1)"),
        (b"\x89PNG\xff\xfe", "is not JSON"),
        (b"[" * 100_000, "is not JSON"),
        (b"9" * 5000, "is not JSON"),
        (None, "Expected `object`, got `null`"),
        ({"runs": []}, "holds no runs"),
        ({"code": "not_found"}, "missing required field `id`"),
        ([true_run(), 7], "Entry 2 of"),
        (true_run() | {"gold": "20"}, "at `$.gold`"),
        (true_run() | {"id": "\x1b[2J"}, "at `$.id`"),
        (true_run() | {"ending": "\x1b[2J\ud800"}, "is not a run"),
        (true_run() | {"fair": {"commitment": COMMITMENT, "seed": "", "key": "abc"}}, "at `$.fair.key`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused_in_one_line_that_says_why(verify, content, words):
    status, said = verify(content)
    assert (status, said.count("\n"), "\x1b" in said) == (2, 1, False)
    assert words in said


def test_a_folder_or_an_outsize_file_is_refused(verify, tmp_path, monkeypatch):
    assert verify(str(tmp_path)) == (2, f"deathroll: Could not read {str(tmp_path)!r}: Is a directory.\n")
    monkeypatch.setattr(sources, "LARGEST", 2**20)
    assert "larger than 1 MiB" in verify(b" " * (2**20 + 1))[1]


def test_the_manuals_examples_are_true(verify):
    manual = ROOT / "docs/fairness.md"
    assert doctest.testfile(str(manual), module_relative=False, encoding="utf-8") == (0, 3)
    for _, said in (verify(true_run(), "--commitment", "630dcd29"), verify(tampered("value")[0])):
        assert said in manual.read_text(encoding="utf-8")
