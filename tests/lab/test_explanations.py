import json

import httpx2
import pytest

from tests.games import Game, greenvale, is_alive
from tests.servers import running_server, warhost
from warhost.lab.headless import next_decision


def test_an_explanation_shows_the_working(play):
    game = play(
        """
        map: {width: 20, height: 20}
        landmarks: {Here: {at: [9, 9]}}
        archetypes: {subject: {brain: subject, speed: 0, traits: berserker}}
        brains:
          subject:
            values: {odds: allies / enemies, unused: health}
            targets: {weight: 1}
            actions:
              run: {do: flee, allow: odds > 1}
              charge:
                do: attack
                weight: 10
                modifiers:
                  - {when: has_trait(berserker), factor: 2}
                  - {when: retreating, add: 5}
                  - {add: odds}
        spawns:
          - {faction: red, at: Here, units: {subject: 1}}
          - {faction: blue, at: Here, units: {dummy: 4}}
        """
    )
    why = next_decision(game.simulation, int(game.the("subject").id))
    assert (why["action"], why["brain"], why["order"], why["draw"]) == (
        "charge",
        "subject",
        None,
        None,
    )
    assert why["facts"] == {"allies": 1, "enemies": 4, "has_trait(berserker)": 1, "retreating": 0}
    assert why["values"] == {"odds": 0.25}
    run, charge = why["options"]
    assert (run["allowed"], run["weight"], charge["base"], charge["weight"]) == (
        False,
        0,
        10,
        20.25,
    )
    assert [(it["holds"], it["weight"]) for it in charge["modifiers"]] == [
        (True, 20),
        (False, 20),
        (True, 20.25),
    ]
    assert [target["chosen"] for target in why["targets"]] == [True, False, False, False]


def test_explanations_account_for_what_npcs_really_do_and_change_nothing():
    game, twin, explained = Game(greenvale()), Game(greenvale()), set()
    game.run(20)
    twin.run(20.2)
    for _ in range(4):
        for why in game.simulation.step(why=game.bodies["id"].tolist()).explanations:
            weights = {option["name"]: option["weight"] for option in why["options"]}
            if why["held"]:
                assert (
                    weights[why["action"]] == 0
                    or why["pick"] != "best"
                    or why["action"] == max(weights, key=weights.get)
                )
            elif why["pick"] == "best":
                assert why["action"] == max(weights, key=weights.get)
            else:
                before = sum(list(weights.values())[: list(weights).index(why["action"])])
                assert (
                    before <= why["draw"] * sum(weights.values()) < before + weights[why["action"]]
                )
            body = game.bodies_by_id(why["id"])
            if is_alive(body) and not why["order"]:
                action = greenvale().definition.brains[why["brain"]].actions[why["action"]]
                assert game.intent(body) == (action.shows or why["action"])
            explained.add(why["action"])
    assert len(explained) >= 6
    assert game.simulation.digest() == twin.simulation.digest()


def test_sim_explains_an_npc_in_words_and_as_json():
    npc = 2**20 + 3
    assert "Weight" in warhost("sim", "--seconds", 1, "--why", npc).stdout
    assert (
        json.loads(warhost("sim", "--seconds", 1, "--why", npc, "--json").stdout)["why"]["id"]
        == npc
    )
    assert "no living NPC" in warhost("sim", "--seconds", 1, "--why", 5).stderr


@pytest.mark.parametrize("token", ["right", "wrong"])
def test_a_live_shard_explains_an_npc_to_its_admin(token):
    with running_server(token="right") as server, httpx2.Client(trust_env=False) as http:
        answers = [
            http.get(
                f"{server.http}/api/npcs/{npc}/why", headers={"authorization": f"Bearer {token}"}
            )
            for npc in (2**20 + 3, 5, 10**30)
        ]
    assert [it.status_code for it in answers] == (
        [200, 404, 404] if token == "right" else [401] * 3
    )
    assert token == "wrong" or answers[0].json()["options"]
