import json
import urllib.error
import urllib.request

import pytest

from tests.games import Game, greenvale, open_ground
from tests.servers import TOKEN, running_server, warhost
from tests.strategy.wars import war
from warhost.content.mistakes import ContentError
from warhost.storage.snapshots import load_snapshot, save_snapshot


def test_greenvale_makes_its_own_history_and_a_save_in_the_middle_changes_none_of_it(tmp_path):
    game = Game(greenvale())
    game.run(400)
    save_snapshot(game.simulation, tmp_path / "save")
    twin = load_snapshot(greenvale(), tmp_path / "save")
    for _ in range(1200):
        game.step()
        twin.step()
    assert twin.digest() == game.simulation.digest()
    assert {"founded", "decreed"} <= {it["turn"] for it in war(game)["history"]}


def test_sim_lists_goals_with_their_reasons():
    printed = warhost("sim", "--seconds", 40, "--war").stdout
    assert "trade at West Market, because there is a market here." in printed
    report = json.loads(warhost("sim", "--seconds", 40, "--war", "--json").stdout)
    assert set(report["war"]["factions"]) == {"townsfolk", "wardens", "orcs"}


def test_the_api_reports_the_war_and_explains_a_goal():
    with running_server() as server:

        def get(path):
            asked = urllib.request.Request(
                server.http + path, headers={"Authorization": f"Bearer {TOKEN}"}
            )
            with urllib.request.urlopen(asked) as answer:
                return json.load(answer)

        while not (goals := get("/api/war")["factions"]["townsfolk"]["goals"]):
            pass
        assert get(f"/api/factions/townsfolk/goals/{goals[0]['id']}/why")["options"][0]["allowed"]
        for path in ("/api/factions/townsfolk/goals/999/why", "/api/factions/wolves/goals/1/why"):
            with pytest.raises(urllib.error.HTTPError, match="404"):
                get(path)


GOAL = "strategies: {raiders: {goals: {raid: {%s}}}}"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (GOAL % "at: free_sites", "for `by: war`, unknown choice 'free_sites'"),
        (GOAL % "of: null", "`peaks` needs `of`"),
        (GOAL % "crew: armee", "unknown crew 'armee'; did you mean 'army'?"),
        (GOAL % "task: riad", "unknown task 'riad'"),
        (GOAL % "weight: manned", "'manned'"),
        ("tasks: {raid: {until: true}}", "only a task with `do`"),
        ("strategies: {raiders: {foresight: {search: mcts}}}", "this needs `goals`"),
        ("strategies: {generals: {foresight: {goals: conqer}}}", "did you mean 'conquer'?"),
        ("strategies: {generals: {foresight: {caution: odd}}}", "'odd'"),
        ("tasks: {odd: {}}", "either `do`, or else `methods` or `achieves`"),
        ("tasks: {odd: {achieves: is_ours}}", "`achieves` and `using` go together"),
        ("tasks: {odd: {using: enlist}}", "`achieves` and `using` go together"),
        ("tasks: {odd: {achieves: manned, using: muster}}", "'muster' is not a primitive task"),
        ("tasks: {odd: {achieves: manned, using: enlist, cost: 2}}", "only a task with `do`"),
        ("tasks: {enlist: {effects: {maned: true}}}", "did you mean 'manned'?"),
        ("tasks: {go: {do: attack}}", "needs an `until`"),
        ("economies: {outposts: {start: {gold: 5000}}}", "more than `stores` can hold"),
        ("economies: {outposts: {buildings: {tower: {unit: soldier}}}}", "needs `speed: 0`"),
        (
            "factions: {red: {base: anywhere}, "
            "blue: {base: anywhere, strategy: raiders, economy: outposts}}",
            "a base of its own",
        ),
        ("sites: {Nowhere: {}}", "unknown place 'Nowhere'"),
        ("factions: {red: {economy: outposts}}", "nothing without a `strategy`"),
        ("factions: {red: {strategy: raiders, range: 50}}", "needs a `base`"),
        ("economies: {outposts: {research: {smithing: {needs: coinage}}}}", "in a circle"),
        ("economies: {outposts: {stores: 50}}", "more than `stores` can hold"),
        ("economies: {outposts: {research: {masonry: {cost: {gld: 1}}}}}", "unknown resource"),
        ("strategies: {raiders: {deals: {empty: {lasts: 1m}}}}", "a deal needs"),
    ],
)
def test_mistakes_in_a_war_are_named(play, text, complaint):
    with pytest.raises(ContentError) as raised:
        play(text, open_ground(10, 10))
    assert complaint in str(raised.value)
