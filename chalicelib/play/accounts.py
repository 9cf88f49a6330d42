"""Signing in, which turns a visitor into part of an account, signing out everywhere, and deleting a player."""

from datetime import date
from typing import Literal, NamedTuple

from msgspec.structs import replace

from chalicelib.accounts.discord import Profile
from chalicelib.accounts.tokens import Caller
from chalicelib.play import estate, scores
from chalicelib.play.calendar import day_closes_at, open_days
from chalicelib.play.ending import abandon_run, open_run
from chalicelib.play.house import House
from chalicelib.play.players import days_played, hand_over, has_played, load_player
from chalicelib.store.ledger import Ledger
from chalicelib.store.players import LinkItem, PlayerItem
from chalicelib.store.runs import RunItem

DailyFate = Literal["brought", "kept_own"]


class SignedIn(NamedTuple):
    caller: Caller
    daily: DailyFate | None = None
    abandoned: bool = False


def sign_in(house: House, before: Caller | None, profile: Profile) -> SignedIn:
    """One transaction hands over all that can still reach a board. The visitor's history follows as an estate."""
    new_id = house.new_id()
    fingerprint = house.keys.fingerprint(profile.discord_id)
    visitor_id = before.id if before and not before.signed_in else None

    def work(ledger: Ledger) -> SignedIn:
        link = ledger.get_or_new(LinkItem.key(fingerprint))
        account = ledger.get(PlayerItem.key(link.player)) if link.player else None
        visitor = ledger.get_or_new(PlayerItem.key(visitor_id)) if visitor_id else None
        accounts_run = open_run(house, ledger, account) if account else None
        visitors_run = open_run(house, ledger, visitor) if visitor else None

        if account is None or account.gone:
            account = PlayerItem.key(new_id).new(fingerprint=fingerprint, spent=link.spent, banned=link.banned)
            link.player, link.ttl = new_id, None
            ledger.put(link)
        account.name, account.avatar_url = profile.name, profile.avatar_url
        ledger.put(account)

        was = visitor.id if visitor and not visitor.gone else before.was if before and before.id == account.id else None
        caller = replace(before or Caller(account.id), id=account.id, signed_in=True, was=was, era=account.era)
        if visitor is None or visitor.gone:
            return SignedIn(caller)
        return SignedIn(caller, *_take_in(house, ledger, visitor, visitors_run, account, accounts_run))

    signed_in = house.transact(work)
    if visitor_id:
        estate.settle_soon(house, visitor_id)
    return signed_in


def sign_out_everywhere(house: House, caller: Caller) -> None:
    """End every token and cookie of the account. From one that has ended already it does nothing, so it can repeat."""

    def work(ledger: Ledger) -> None:
        player = ledger.get(PlayerItem.key(caller.id))
        if player is None or player.gone or player.era != caller.era:
            return
        item = open_run(house, ledger, player)
        player.era += 1
        ledger.put(player)
        if item is not None:
            hand_over(ledger, item, player)

    house.transact(work)


def delete_player(house: House, caller: Caller) -> None:
    """The name, the tokens and the open run go at once. The rest goes as an estate with no heir."""
    done = False

    def work(ledger: Ledger) -> None:
        nonlocal done
        if done and (tombstone := ledger.get(PlayerItem.key(caller.id))) and tombstone.gone:
            return
        player = load_player(ledger, caller)
        if (item := open_run(house, ledger, player)) is not None:
            ledger.delete(item)
        spent = days_played(ledger, player)
        if player.fingerprint is not None:
            _unlink(ledger, player.fingerprint, spent)
        estate.bury(ledger, player, spent)
        done = True

    house.transact(work)
    estate.settle_soon(house, caller.id)


def _take_in(
    house: House,
    ledger: Ledger,
    visitor: PlayerItem,
    visitors_run: RunItem | None,
    account: PlayerItem,
    accounts_run: RunItem | None,
) -> tuple[DailyFate | None, bool]:
    spent = days_played(ledger, visitor)
    tried = [day for day in open_days(ledger.now) if ledger.get(scores.daily(day).key(visitor.id))]
    brought = [day for day in tried if not has_played(ledger, account, day)]

    loser = _loser(visitors_run, accounts_run, brought)
    if loser is not None:
        abandon_run(house, ledger, loser)
    if visitors_run is not None and visitors_run is not loser:
        hand_over(ledger, visitors_run, account)
    for day in brought:
        _bring_daily(ledger, visitor, account, day)
    estate.bury(ledger, visitor, spent, heir=account)

    fate: DailyFate | None = None if not tried else "brought" if tried[-1] in brought else "kept_own"
    return fate, loser is not None


def _loser(visitors: RunItem | None, accounts: RunItem | None, brought: list[date]) -> RunItem | None:
    """The open run that must end: a second try at a daily, or one of two. A daily survives, else the account's."""
    if visitors is None or (visitors.day is not None and visitors.day not in brought):
        return visitors
    if accounts is None:
        return None
    return accounts if visitors.day is not None and accounts.day is None else visitors


def _bring_daily(ledger: Ledger, visitor: PlayerItem, account: PlayerItem, day: date) -> None:
    attempt = ledger.get(scores.daily(day).key(visitor.id))
    assert attempt is not None
    ledger.delete(attempt)
    score = attempt.copy_to(scores.daily(day).key(account.id))
    with scores.rescoring(ledger, account, score):
        score.ranked = True
    if (item := ledger.get(RunItem.key(attempt.run_id))) is not None:
        item.owner, item.ranked = account.id, True
        ledger.put(item)


def _unlink(ledger: Ledger, fingerprint: str, spent: tuple[date, ...]) -> None:
    """The keyed hash outlives its account only to hold a ban, or a spent try until that day closes."""
    link = ledger.get(LinkItem.key(fingerprint))
    if link is None:
        return
    if not (link.banned or spent):
        ledger.delete(link)
        return
    link.player, link.spent = None, spent
    link.ttl = None if link.banned else day_closes_at(max(spent))
    ledger.put(link)
