"""Back up, play on, restore: nothing that play has spent is handed out again."""

import io
import shutil
from contextlib import ExitStack

import pytest
from msgspec import convert

from chalicelib.db.players import PlayerItem
from chalicelib.db.runs import RunItem
from chalicelib.engine.deathroll import scouting
from chalicelib.services.accounts import moderation
from chalicelib.services.runs import scores
from deathroll import backup
from deathroll.server.folder import FILE_NAME, DataFolder
from deathroll.verifier import table_proof
from tests.api.guilds.club import Club
from tests.api.tables.party import Party, column
from tests.support.site import SECRET, Site

WHEREVER = pytest.mark.parametrize("where", ["home", "elsewhere"])


class Host(Site):
    """A site on a data folder, whose players follow it through a restore."""

    def __init__(self, discord, root, command):
        self.root, self.command, self.stack = root, command, ExitStack()
        with DataFolder(root / "home").lock():
            DataFolder(root / "home").replace(SECRET, [])
        super().__init__(discord, store=self._open("home"))

    def back_up(self, name="backup"):
        self.command("backup", self.root / name, "--data", self.root / "home")

    def restore(self, where="home", name="backup"):
        self.stack.close()
        said = self.command("restore", self.root / name, "--data", self.root / where, "--yes")
        seed = self.chance.random()
        super().__init__(self.discord, store=self._open(where), clock=self.clock, seed=seed)
        return said

    def _open(self, where):
        return self.stack.enter_context(DataFolder(self.root / where).serve()).store


@pytest.fixture
def host(fake_discord, tmp_path, command, clock, monkeypatch):
    monkeypatch.setattr("deathroll.restoring.system_clock", clock)
    host = Host(fake_discord, tmp_path, command)
    with host.stack:
        yield host


def in_a_duel(player, run):
    while "roll" not in run["allowed"]:
        run = player.move(run, "stake", gold=max(run["gold"] // 2, 10))
    return run


def is_refused_the_daily(player):
    return player.me()["daily"]["played"] and player.post("/runs", {"mode": "daily"}).refusal == (409, "daily_played")


def test_an_endless_run_that_has_ended_since_stays_ended_as_it_did(host, verify):
    ann = host.account("Ann")
    run = ann.sit()
    host.back_up()
    ended = ann.move(ann.reach(run, 150), "cash-out")
    host.restore()
    assert (ann.look(run), host.board("all-time")) == (ended, [(1, "Ann", 150)])
    assert verify(ann.look(run))[0] == 0


@WHEREVER
def test_an_endless_run_that_is_still_open_ends_with_its_stake_back_and_its_key_unseen(host, where):
    ann = host.account("Ann")
    run = in_a_duel(ann, ann.reach(ann.sit(), 150))
    host.back_up()
    host.restore(where)
    purse = run["gold"] + run["duels"][-1]["stake"]
    assert (ann.send(run, "roll").status, host.board("all-time")) == (404, [(1, "Ann", purse)])
    assert host.key(run).hex() not in ann.get("/me/export").text
    assert ann.sit()["status"] == "open"


@WHEREVER
@pytest.mark.parametrize("form", ["duel", "circle", "bracket"])
@pytest.mark.parametrize("moment", ["lobby", "game", "result"])
def test_no_table_rolls_from_a_key_that_was_shown(host, where, form, moment):
    def play():
        if party.look()["status"] == "ended":
            party.rematch()
        table = party.play_out()[-1]
        table_proof.check(convert(table, table_proof.Table), bytes.fromhex(table["fair"]["key"]))
        return table["fair"]["key"]

    party = Party(host, game="deathroll", format=form)
    {"lobby": party.look, "game": lambda: party.do(party.host, "start"), "result": play}[moment]()
    host.back_up()
    before = party.look()
    shown = {play(), play(), play()}
    host.restore(where)
    after = party.look()
    if moment == "result":
        assert (after["fair"], after["seats"]) == (before["fair"], before["seats"])
    else:
        assert (after["status"], after["games"], after["previous_key"]) == ("waiting", 0, None)
    assert shown.isdisjoint({play(), play(), play()})


def test_a_guilds_duel_that_is_called_off_keeps_its_tally_and_costs_nobody(host):
    club = Club(host, ("Ann", "Bob"))
    party = club.table("Ann", "Bob")
    key = party.finish()["fair"]["key"]
    party.rematch()
    host.back_up()
    host.restore()
    host.clock.advance(hours=1)
    host.sweep()
    lobby = party.look()
    assert (column(lobby, "chips"), lobby["previous_key"], club.get("/ledger")["version"]) == ([100, -100], key, 1)
    assert (party.finish()["deathroll"]["wins"], club.get("/ledger")["version"]) == ([2, 0], 2)


@pytest.mark.parametrize("early", ["", "DEBT#", "ENTRY#"])
def test_a_ledger_is_what_its_entries_give_even_if_a_part_was_read_too_early(host, early):
    club = Club(host)
    club.enter("Bob", Cat=100)
    club.enter("Ann", Bob=100)
    then = club.debts(), club.totals("balance")
    host.back_up("earlier")
    club.do("Ann", "ledger/settle")
    club.do("Ann", "ledger/voids", entry=1)
    now = club.debts(), club.totals("balance")
    host.back_up("later")
    earlier, later = (list(backup.read(host.root / name).items()) for name in ("earlier", "later"))
    torn = [item for item in earlier if item["sk"]["S"].startswith(early)]
    backup.write(host.root / "backup", SECRET, torn + [item for item in later if not item["sk"]["S"].startswith(early)])
    host.restore()
    assert (club.debts(), club.totals("balance")) == (now if early == "DEBT#" else then)
    assert club.send("Ann", "ledger/voids", entry=1).status == (409 if early == "DEBT#" else 200)


def test_a_called_off_duels_tally_goes_when_a_seat_changes_hands(host):
    party = Party(host, game="deathroll")
    party.finish()
    party.rematch()
    host.back_up()
    host.restore()
    party.do(party.people[1], "leave")
    assert column(party.do(host.visitor(), "join"), "chips") == [0, 0]


def test_nobody_gets_a_second_try_at_the_daily(host):
    ann, visitor, idle = host.account("Ann"), host.browser(), host.account("Idle")
    visitor.score("endless", 100)
    host.back_up()
    newcomer, late_visitor = host.account("Bob"), host.visitor()
    for player in (ann, visitor, newcomer, late_visitor):
        player.score("daily", 100)
    host.restore()
    assert all(map(is_refused_the_daily, (ann, visitor, host.account("Bob"), late_visitor)))
    assert idle.sit("daily")["status"] == "open"
    host.clock.advance(days=1)
    assert ann.sit("daily")["status"] == "open"


def test_an_open_daily_goes_on_from_where_its_player_had_got_to(host):
    ann, bob = host.account("Ann"), host.account("Bob")
    runs = ann.sit("daily"), bob.sit("daily")
    host.back_up()
    further, ended = in_a_duel(ann, runs[0]), bob.move(bob.reach(runs[1], 50), "cash-out")
    host.restore()
    assert (ann.look(further), bob.look(ended), host.board()) == (further, ended, [(1, "Bob", 50)])


def test_deleted_players_stay_deleted_also_after_a_restore_that_did_not_know_them(host):
    host.back_up("earlier")
    club = Club(host, ("Ann", "Bob"))
    run = club["Bob"].score("daily", 120)
    party = club.table("Ann", "Bob")
    party.start()
    host.back_up()
    bob = club["Bob"].copy()
    club["Bob"].request("DELETE", "/me").ok()
    host.restore(name="earlier")
    host.restore()
    assert (bob.get("/me").status, host.board(), club.members()) == (401, [], {"Ann": True})
    assert (column(party.look(), "name"), club.get("/ledger")["version"]) == (["Ann"], 0)
    assert host.context.store.get(RunItem.key(run["id"])) is None
    assert is_refused_the_daily(host.account("Bob"))


def test_ended_tokens_and_invitations_stay_ended_and_the_latest_ones_work(host):
    club, visitor = Club(host, ["Ann"]), host.browser()
    visitor.score("endless", 100)
    run = club["Ann"].sit("daily")
    stolen, before_sign_in = club["Ann"].copy(), visitor.copy()
    host.back_up()
    club.do("Ann", "replace-invite")
    club["Ann"].post("/auth/sign-out", {"everywhere": True}).ok()
    club["Ann"].sign_in("Ann")
    visitor.sign_in("Bob")
    host.restore()
    assert [stolen.send(run, "cash-out").status, before_sign_in.get("/me").status] == [401, 401]
    assert (club.try_to_join("Cat").status, club["Ann"].send(run, "cash-out").status) == (404, 200)


def test_bans_hidden_names_and_scouts_stay(host):
    club = Club(host, ("Ann", "Bob", "Cat"))
    club.play(Ann=130, Bob=120, Cat=110)
    host.back_up()
    moderation.set_banned(host.context, club["Ann"].id, banned=True)
    moderation.set_banned(host.context, host.account("Dan").id, banned=True)
    moderation.set_hidden(host.context, club["Bob"].id, hidden=True)
    moderation.set_guild_hidden(host.context, club.id, hidden=True)
    scout = host.context.store.get(PlayerItem.key(club["Cat"].id))
    scout.evidence = scouting.PROOF
    host.put([scout])
    host.restore()
    host.account("Dan").score("daily", 100)
    assert (host.board(), club.get()["name"]) == ([(1, None, 120)], "A nameless guild")


@pytest.mark.parametrize("account_is", ["older", "newer", "deleted", "forgotten"])
def test_a_visitor_who_has_signed_in_since_keeps_their_history(host, account_is):
    if account_is == "older":
        host.account("Ann")
    browser = host.browser()
    visitor_id, run = browser.me()["player"]["id"], browser.score("endless", 150)
    visitor = browser.copy()
    host.back_up()
    browser.sign_in("Ann")
    if account_is == "deleted":
        browser.copy().request("DELETE", "/me").ok()
    if account_is == "forgotten":
        tombstone = host.context.store.get(PlayerItem.key(visitor_id))
        tombstone.merged_into = None
        host.put([tombstone])
    host.restore()
    assert (visitor.get("/me").status, host.get(f"/runs/{run['id']}").status) == (
        401,
        404 if account_is == "deleted" else 200,
    )
    if account_is in ("older", "newer"):
        assert [each["id"] for each in browser.get("/me/export").ok()["runs"]] == [run["id"]]


def test_the_wrong_backup_and_then_the_right_one_hand_out_nothing_either(host):
    cat = host.account("Cat")
    host.back_up("wrong")
    banned, hidden, careless, gus = (host.account(name) for name in ("Dan", "Eve", "Fay", "Gus"))
    banned.score("daily", 130)
    hidden.score("daily", 120)
    run, stolen = cat.sit("daily"), careless.copy()
    host.back_up()
    moderation.set_banned(host.context, banned.id, banned=True)
    moderation.set_hidden(host.context, hidden.id, hidden=True)
    careless.post("/auth/sign-out", {"everywhere": True}).ok()
    gus.score("daily", 110)
    cat.move(cat.reach(run, 50), "cash-out")
    host.restore(name="wrong")
    host.restore()
    assert (host.board(), stolen.get("/me").status) == ([(1, None, 120), (2, "Cat", 100)], 401)
    assert all(map(is_refused_the_daily, (gus, cat)))


def test_a_removed_score_stays_off_its_board(host):
    ann = host.account("Ann")
    ann.score("daily", 130)
    ann.score("endless", 150)
    host.back_up()
    for board in (scores.daily(host.clock().date()), scores.Board(scores.BoardKind.ALL_TIME)):
        moderation.remove_score(host.context, ann.id, board)
    ann.score("endless", 100)
    host.restore()
    assert (host.board(), host.board("all-time"), host.board("weekly")) == ([], [], [(1, "Ann", 150)])


@pytest.mark.parametrize("site", ["damaged", "another"])
def test_it_says_what_comes_back_before_it_asks(host, command, monkeypatch, site):
    host.back_up()
    assert "carried forward" in host.restore()
    with DataFolder(other := host.root / "other").serve():
        pass
    if site == "damaged":
        shutil.copy(host.root / "backup", other / FILE_NAME)
    monkeypatch.setattr("sys.stdin", io.StringIO("yes\n"))
    before, _, _ = command("restore", host.root / "backup", "--data", other).partition("Type yes")
    assert all(words in before for words in ("deleted come back", "work again", "bans", "second try"))


def test_a_backup_that_was_not_of_one_moment_locks_nobody_out(host):
    ann, bob = host.account("Ann"), host.account("Bob")
    ended = ann.score("endless", 100)
    bob.sit()
    players = [host.context.store.get(PlayerItem.key(player.id)) for player in (ann, bob)]
    players[0].open_run, players[1].open_run = ended["id"], None
    host.put(players)
    host.back_up()
    host.restore("elsewhere")
    assert [ann.sit()["status"], bob.sit()["status"]] == ["open", "open"]
