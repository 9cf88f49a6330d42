"""The rules of tries, bests, accounts and boards, as plainly as they can be written: no storage and no races."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta


def day_closes(day):
    return datetime.combine(day, time(2), UTC) + timedelta(days=1)


@dataclass(eq=False)
class Run:
    id: str
    day: date | None
    begun_signed_in: bool
    gold: int = 100
    closes: datetime | None = None
    ended: datetime | None = None

    def touch(self, now):
        self.closes = min(now + timedelta(minutes=30), day_closes(self.day)) if self.day else now + timedelta(days=1)


@dataclass(eq=False)
class Person:
    name: str | None = None
    runs: list = field(default_factory=list)
    tries: dict = field(default_factory=dict)
    spent: set = field(default_factory=set)
    gone: bool = False

    @property
    def open_run(self):
        return next((run for run in self.runs if run.ended is None), None)

    def played(self, day):
        return day in self.tries or day in self.spent

    def daily(self, day):
        run = self.tries.get(day)
        return run.gold if run and run.ended else None

    def best(self, week_of=None):
        counted = (
            run.gold
            for run in self.runs
            if run.day is None and run.ended and run.begun_signed_in == (self.name is not None)
            if week_of is None or run.ended.isocalendar()[:2] == week_of.isocalendar()[:2]
        )
        return max(counted, default=None)


@dataclass
class Device:
    person: Person = field(default_factory=Person)
    spent: set = field(default_factory=set)
    spent_by_visitors: set = field(default_factory=set)

    def played(self, day):
        return self.person.played(day) or day in (self.spent_by_visitors if self.person.name else self.spent)

    def become_a_visitor(self):
        if self.person.name is None:
            self.spent_by_visitors |= self.person.tries.keys()
        self.spent |= self.person.spent | self.person.tries.keys()
        self.person = Person()


class Model:
    def __init__(self, now, devices):
        self.now = now
        self.devices = [Device() for _ in range(devices)]
        self.accounts = {}
        self._runs = []

    def wait(self, span):
        self.now += span
        for run in self._runs:
            if run.ended is None and run.closes <= self.now:
                run.ended = run.closes

    def sit(self, person, run_id, daily):
        if person.open_run:
            person.open_run.ended = self.now
        run = Run(run_id, self.now.date() if daily else None, person.name is not None)
        run.touch(self.now)
        person.runs.append(run)
        self._runs.append(run)
        if daily:
            person.tries[run.day] = run

    def sign_in(self, device, name):
        account = self.accounts.get(name) or Person(name)
        if account.gone:
            account = Person(name, spent=account.spent | account.tries.keys())
        self.accounts[name] = account
        visitor, device.person = device.person, account
        if visitor.name is not None:
            return
        brought = {
            day: run for day, run in visitor.tries.items() if self.now < day_closes(day) and not account.played(day)
        }
        theirs, ours = visitor.open_run, account.open_run
        if theirs and theirs.day and theirs.day not in brought:
            theirs.ended = self.now
        elif theirs and ours:
            (ours if theirs.day and not ours.day else theirs).ended = self.now
        account.tries |= brought
        account.runs += visitor.runs

    def board(self, score_of):
        """Names with their ranks and scores."""
        scores = {name: score_of(person) for name, person in self.accounts.items() if not person.gone}
        scores = {name: score for name, score in scores.items() if score is not None}
        return {(1 + sum(other > score for other in scores.values()), name, score) for name, score in scores.items()}
