"""The most that one address can add to a data folder in a day: the largest thing of each kind, times its allowance."""

from collections.abc import Callable

from benchmarks.report import table
from chalicelib.services.common.allowances import A_DAY, Kind
from deathroll.server.database import Database
from deathroll.server.sqlite_store import SqliteStore
from tests.api.guilds.club import Club
from tests.support.discord import FakeDiscord
from tests.support.site import Site

SAMPLES = 200
WORD, NAME = "w" * 64, "🎲" * 21


def main() -> None:
    with FakeDiscord() as discord:
        sizes = {kind: _measure(discord, MAKERS[kind]) for kind in Kind}
    megabytes = {kind: round(A_DAY[kind] * size / 1e6) for kind, size in sizes.items()}
    rows = [[str(kind), A_DAY[kind], sizes[kind], megabytes[kind]] for kind in Kind]
    table(["Kind", "A day", "Bytes each", "MB a day"], [*rows, ["All", "", "", sum(megabytes.values())]])


def _measure(discord: FakeDiscord, make: Callable[[Site, Club, int], None]) -> int:
    database = Database.in_memory()
    site = Site(discord, store=SqliteStore(database))
    club = Club(site, ["Ann", "Bob"])
    club.table("Ann", "Bob", wager=1_000).finish()

    def size() -> int:
        return int(database.read("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0])

    before = size()
    for number in range(SAMPLES):
        make(site, club, number)
    return (size() - before) // SAMPLES


def _run(site: Site, mode: str) -> None:
    player = site.visitor()
    run = player.post("/runs", {"mode": mode, "request_id": WORD}).ok()
    seed = {"seed": WORD} if mode == "endless" else {}
    while run["status"] == "open":
        move = run["allowed"][0]
        run = player.move(run, move, **{"gold": 10, **seed} if move == "stake" else {})


def _table(site: Site, _club: Club, _number: int) -> None:
    host = site.visitor()
    terms = {"game": "deathroll", "format": "bracket", "bots": 31, "wager": 1_000_000, "name": NAME, "seed": WORD}
    path = f"/tables/{host.post('/tables', terms).ok()['id']}"
    state = host.post(f"{path}/start").ok()
    while state["status"] == "playing":
        state = host.post(f"{path}/roll").ok()


def _seat(site: Site, club: Club, number: int) -> None:
    if number % 25 == 0:
        club.lobby = club.table("Ann", format="bracket", guests=True)
    club.lobby.do(site.visitor(), "join", name=f"{NAME}{number}", seed=WORD)


def _guild(_site: Site, club: Club, number: int) -> None:
    club[str(number // 10)].post("/guilds", {"name": "🎲" * 40}).ok()


def _debt(_site: Site, club: Club, _number: int) -> None:
    club.write("Ann", "debts", "Bob", "Ann", gold=10**9).ok()


MAKERS: dict[Kind, Callable[[Site, Club, int], None]] = {
    Kind.DAILIES: lambda site, *_: _run(site, "daily"),
    Kind.RUNS: lambda site, *_: _run(site, "endless"),
    Kind.TABLES: _table,
    Kind.SEATS: _seat,
    Kind.SIGN_INS: lambda site, _, number: site.account(f"{NAME}{number}"),
    Kind.GUILDS: _guild,
    Kind.LEDGER: _debt,
}
