from playwright.sync_api import expect

from tests.browser.actions import go_to, moves_sent, press, settled, sit_at, stake_field
from tests.support.scenario import long_duel


def test_a_new_duel_proposes_the_last_stake_but_never_the_whole_purse(page, player, scenario):
    sent = moves_sent(page)
    sit_at(page, player.sit())
    expect(stake_field(page)).to_have_value("10")
    for stake, proposal in [(30, "30"), (50, "25"), (85, "10"), (90, "")]:
        sit_at(page, scenario.rigged(player, stake, lambda rolls: len(rolls) == 1))
        press(page, "Space")
        settled(page, 2)
        expect(stake_field(page)).to_have_value(proposal)
    press(page, "Space")
    expect(page.locator(".hint")).to_have_text("You can stake 10 gold.")
    assert sent == ["roll"] * 4


def test_the_chips_grow_tenfold_with_the_purse(page, player, scenario):
    chips = page.get_by_role("group", name="Chips").locator("span")
    sit_at(page, scenario.lucky(player, 4))
    expect(chips).to_have_text(["10", "25", "50", "100", "250", "All in"])
    sit_at(page, scenario.lucky(player, 5))
    expect(chips).to_have_text(["100", "250", "500", "1K", "2.5K", "All in"])
    press(page, "5", "1")
    expect(stake_field(page)).to_have_value("2,600")


def test_the_chips_keep_their_faces_after_a_reload_in_a_duel(page, player, scenario):
    sit_at(page, scenario.rigged(player, 100, long_duel))
    chips = page.get_by_role("group", name="Chips").locator("span")
    expect(chips).to_have_text(["10", "25", "50", "100", "250", "All in"])


def test_an_exact_stake_can_be_typed_as_people_write_numbers(page, player, scenario):
    run = scenario.lucky(player, 4)
    sit_at(page, run)
    for text in ("1250", "1,250", " 1 250 ", "1.250", "1.25k", "1250.0", "1250 gold", "１２５０"):
        stake_field(page).fill(text)
        expect(page.locator(".go")).to_have_accessible_name("Stake 1,250 gold")
    for text, fault in {
        "40.5": "Type a whole number: 10 to 1,600 gold.",
        "-40": "Type a whole number: 10 to 1,600 gold.",
        "1e3": "Type a whole number: 10 to 1,600 gold.",
        "9": "You can stake 10 to 1,600 gold.",
        "1601": "You can stake 10 to 1,600 gold.",
    }.items():
        stake_field(page).fill(text)
        press(page, "Enter")
        expect(page.locator(".hint")).to_have_text(fault)
        expect(stake_field(page)).to_have_value(text)
    stake_field(page).fill("137")
    press(page, "Enter")
    settled(page, run["version"] + 1)
    assert player.look(run)["duels"][-1]["stake"] == 137
    expect(page.locator(".go")).to_be_focused()


def test_the_first_all_in_asks_and_space_and_r_never_say_yes(page, player):
    sent = moves_sent(page)
    question = page.get_by_role("dialog", name="All in?")
    sit_at(page, player.sit())
    stake_field(page).fill("100")
    page.locator(".go").dblclick()
    expect(question.get_by_role("button", name="All in")).to_be_focused()
    press(page, "Space", "r", "Space", "Space")
    expect(question).to_be_visible()
    press(page, "Escape")
    expect(question).to_have_count(0)
    assert sent == []
    press(page, "6", "Space")
    expect(question).to_be_visible()
    press(page, "Enter")
    settled(page, 1)
    expect(page.locator(".purse")).to_contain_text("Purse: 0 gold")


def test_a_later_all_in_does_not_ask_even_after_a_reload(page, player, scenario):
    run = player.finish_duel(scenario.rigged(player, 100, lambda rolls: len(rolls) == 2))
    sit_at(page, run)
    with page.expect_request("**/stake") as request:
        press(page, "6", "Space")
    assert request.value.post_data_json == {"gold": 200, "version": run["version"]}


def test_a_whole_run_can_be_played_by_touch_on_a_phone(phone):
    go_to(phone, "/")
    phone.get_by_role("button", name="Endless Unranked until you sign in").tap()
    settled(phone, 0)
    for chip in ("25", "10"):
        phone.get_by_role("button", name=chip, exact=True).tap()
    phone.get_by_role("button", name="Clear the stake").tap()
    phone.get_by_role("button", name="25", exact=True).tap()
    run = {"version": 0, "duels": [], "allowed": []}
    while len(run["duels"]) < 2 or "roll" in run["allowed"]:
        with phone.expect_response(lambda reply: reply.url.endswith(("/stake", "/roll"))) as reply:
            phone.locator(".go").tap()
        run = reply.value.json()
        settled(phone, run["version"])
    assert [duel["stake"] for duel in run["duels"]] == [25, 25]
    phone.get_by_role("button", name="Cash out").tap()
    expect(phone.locator(".score")).to_have_text(f"{run['gold']} gold")
    expect(phone.get_by_role("img", name="The purse, from sit-down")).to_be_visible()
    expect(phone.get_by_role("link", name="Review")).to_have_attribute("href", f"#/review/{run['id']}")
    expect(phone.get_by_role("link", name="Check the dice")).to_have_attribute("href", f"#/check/{run['id']}")


def test_the_seal_is_shown_before_the_first_stake_and_kept_with_the_seed_that_was_sent(page, player):
    def kept():
        return page.evaluate("JSON.parse(localStorage['deathroll.commitments'])")

    go_to(page, "/#/rules")
    page.evaluate(
        "old => localStorage['deathroll.commitments'] = JSON.stringify(old)", {f"r{n}": {} for n in range(200)}
    )
    run = player.sit()
    commitment = run["fair"]["commitment"]
    sit_at(page, run)
    page.get_by_role("button", name=f"Dice sealed {commitment[:8]}").click()
    expect(page.get_by_role("dialog")).to_contain_text(commitment)
    assert len(page.get_by_label("Your seed").input_value()) == 16
    page.get_by_label("Your seed").fill("two words")
    press(page, "Enter")
    expect(page.get_by_role("alert")).to_contain_text("no spaces")
    page.get_by_label("Your seed").fill(" my_seed-1 ")
    press(page, "Enter")
    page.reload()
    settled(page, 0)
    press(page, "Space")
    settled(page, 1)
    assert player.look(run)["fair"]["seed"] == "my_seed-1"
    assert kept()[run["id"]] == {
        "commitment": commitment,
        "seed": "my_seed-1",
        "tried": ["my_seed-1"],
        "taken": "my_seed-1",
    }
    assert (len(kept()), "r0" in kept()) == (200, False)
    expect(page.get_by_role("button", name="Dice sealed")).to_be_hidden()

    unplayed = player.sit()
    sit_at(page, unplayed)
    press(page, "c")
    expect(page.locator(".score")).to_be_visible()
    assert "taken" not in kept()[unplayed["id"]]
    page.get_by_role("link", name="Check the dice").click()
    expect(page.locator(".ruling h2")).to_have_text("The dice were fair")
