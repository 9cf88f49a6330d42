"""Several people on several devices, over a harsh database, against the plain model of the rules."""

from datetime import UTC, datetime, timedelta

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, rule, run_state_machine_as_test

from tests.faults.harsh import Harsh
from tests.faults.model import Model
from tests.support.clock import Clock
from tests.support.site import Site

SUNDAY_NIGHT = datetime(2027, 1, 10, 23, 20, tzinfo=UTC)
DEVICES = 3

devices = st.integers(0, DEVICES - 1)
names = st.sampled_from(["Ann", "Bob"])
spans = st.sampled_from([timedelta(minutes=n) for n in (1, 20, 29, 30, 45, 120, 24 * 60, 8 * 24 * 60)])


class Tavern(RuleBasedStateMachine):
    def __init__(self, discord):
        super().__init__()
        self.site = Site(discord, clock=Clock(SUNDAY_NIGHT))
        self.site.database = self.harsh = Harsh(self.site.dynamo, seed=0)
        self.model = Model(SUNDAY_NIGHT, DEVICES)
        self.browsers = [self.site.browser() for _ in range(DEVICES)]
        self.days = {SUNDAY_NIGHT.date()}

    def pick_up(self, number):
        """A device whose account was deleted elsewhere is refused, and asks for a new session as the page does."""
        browser, device = self.browsers[number], self.model.devices[number]
        if device.person.gone:
            assert browser.get("/me").status == 401
            browser.post("/session").ok()
            device.become_a_visitor()
        return browser, device

    @rule(number=devices, daily=st.booleans(), stake=st.sampled_from([None, 10, 40]), finish=st.booleans())
    def sit_down(self, number, daily, stake, finish):
        browser, device = self.pick_up(number)
        reply = browser.post("/runs", {"mode": "daily" if daily else "endless"})
        if daily and device.played(self.model.now.date()):
            assert reply.refusal == (409, "daily_played")
            return
        self.model.sit(device.person, reply.ok()["id"], daily)
        self.days.add(self.model.now.date())
        if stake:
            self.play(number, stake, finish)

    @rule(number=devices, stake=st.sampled_from([10, 40, 100]), finish=st.booleans())
    def play(self, number, stake, finish):
        browser, device = self.pick_up(number)
        run = device.person.open_run
        if run is None:
            return
        view = browser.look({"id": run.id})
        assert (view["status"], view["gold"]) == ("open", run.gold)
        if "stake" in view["allowed"]:
            view = browser.move(view, "stake", gold=min(stake, view["gold"]))
        elif not finish:
            view = browser.move(view, "roll")
        while finish and view["allowed"]:
            view = browser.move(view, "roll" if "roll" in view["allowed"] else "cash-out")
        run.gold = view["gold"]
        run.touch(self.model.now)
        run.ended = self.model.now if view["status"] == "ended" else None

    @rule(number=devices, name=names)
    def sign_in(self, number, name):
        browser, device = self.pick_up(number)
        assert browser.sign_in(name)["sign_in"] == "ok"
        self.model.sign_in(device, name)
        self.look(number)

    @rule(number=devices, delete=st.booleans())
    def leave(self, number, delete):
        browser, device = self.pick_up(number)
        (browser.request("DELETE", "/me") if delete else browser.post("/auth/sign-out")).ok()
        device.person.gone = delete
        if delete or device.person.name:
            device.become_a_visitor()

    @rule(span=spans, sweep=st.booleans(), catch_up=st.booleans(), ttl=st.booleans())
    def time_passes(self, span, sweep, catch_up, ttl):
        self.model.wait(span)
        self.site.clock.set(self.model.now)
        if catch_up:
            self.harsh.catch_up()
        if ttl:
            self.site.clear_expired()
        if sweep:
            self.site.sweep()

    @rule(number=devices)
    def look(self, number):
        browser, device = self.pick_up(number)
        person, today, me = device.person, self.model.now.date(), browser.me()
        assert me["player"]["name"] == person.name
        assert me["open_run"] == (person.open_run and person.open_run.id)
        assert (me["daily"]["played"], me["daily"]["score"]) == (device.played(today), person.daily(today))
        assert me["best"] == {"week": person.best(today), "all_time": person.best()}

    def teardown(self):
        self.site.database = self.site.dynamo.answer
        self.site.sweep()
        model, today = self.model, self.model.now.date()
        boards = {f"daily?day={day}": lambda person, day=day: person.daily(day) for day in self.days}
        boards |= {"weekly": lambda person: person.best(today), "all-time": lambda person: person.best()}
        for path, score_of in boards.items():
            assert sorted(self.site.board(path)) == sorted(model.board(score_of)), path
        for number in range(DEVICES):
            self.look(number)
            browser, device = self.pick_up(number)
            ended = sorted((run.id, run.gold) for run in device.person.runs if run.ended)
            record = browser.get("/me/record").ok()
            assert sorted((run["id"], run["score"]) for run in browser.get("/me/runs?limit=100").ok()["runs"]) == ended
            assert record["daily"]["runs"] + record["endless"]["runs"] == len(ended)


def test_the_tavern_keeps_to_the_model(fake_discord):
    run_state_machine_as_test(lambda: Tavern(fake_discord), settings=settings(max_examples=20, stateful_step_count=30))
