import json

import numpy as np
import pytest

from tests.games import Game, write_world
from tests.studio.yard import YARD
from warhost.content.compiled import load_content
from warhost.content.mistakes import ContentError
from warhost.directing.edits import ForcePlay, SetValues
from warhost.storage.snapshots import Snapshot, unpacked
from warhost.tactics.lore.explaining import describe_lore
from warhost.tactics.lore.tables import FIGHT, Answer
from warhost.tactics.lore.tree import Leaf, follow, grow


def tree_of(scores, fights, seed=0, remembers=90):
    """`scores` is of a fight's age, its first answer and its play. The other answers are noise."""
    dice, made = np.random.default_rng(seed), np.zeros(fights, FIGHT)
    made["answers"][:, :6] = dice.choice([Answer.YES, Answer.NO], (fights, 6))
    made["play"] = dice.integers(3, size=fights)
    made["score"] = scores(np.arange(fights), made["answers"][:, 0], made["play"])
    made["score"] += dice.normal(0, 0.2, fights)
    return grow(made, remembers, depth=3)


def best(tree, answer):
    return follow(tree, np.full(6, answer))[0].best([0, 1, 2])


def test_the_tree_asks_the_question_that_decides_which_play_works():
    tree = tree_of(lambda age, answer, play: 0.7 * (play == 1 + answer), 60)
    assert tree.question == 0
    assert (best(tree, Answer.YES), best(tree, Answer.NO)) == (2, 0)


def test_luck_alone_seldom_makes_it_ask_a_question():
    trees = [tree_of(lambda age, answer, play: 0.5 * (play == 1), 60, it) for it in range(40)]
    assert sum(isinstance(it, Leaf) for it in trees) >= 28


def test_recent_fights_outweigh_more_that_are_older():
    tree = tree_of(lambda age, answer, play: 0.7 * (play == (age < 36)), 90)
    assert best(tree, Answer.YES) == 1


def trees(game):
    return json.loads(json.dumps(describe_lore(game.simulation.tactics.lore)))["trees"]


def favourites(tree):
    if "plays" in tree:
        return tree["plays"][0]["play"] or "keep_off"  # which is the usual one
    return {tree["question"]: (favourites(tree["yes"]), favourites(tree["no"]))}


def plays_run(game, seconds):
    """By squad."""
    plays = []
    for _ in range(seconds):
        game.run(1)
        plays.append([game.simulation.tactics.explain(it)["play"] for it in range(2)])
    return [list(it) for it in zip(*plays, strict=True)]


@pytest.fixture(scope="module")
def taught(tmp_path_factory):
    game = Game(load_content(write_world(tmp_path_factory.mktemp("yard"), YARD)))
    game.run(61)
    return game.content, Snapshot.of(game.simulation).packed()


@pytest.fixture
def reopened(taught, tmp_path):
    def reopen(text=None):
        content = load_content(write_world(tmp_path, text)) if text else taught[0]
        game = Game(content)
        game.take(unpacked(taught[1], "yard").opened(content))
        return game

    return reopen


def test_squads_come_to_run_what_works_against_each_kind_and_say_why(reopened):
    game = reopened()
    (red,) = trees(game)
    assert red["fights"] == red["remembers"]
    assert favourites(red["tree"]) == {"is_alone": ("close_in", "keep_off")}
    north, south = plays_run(game, 40)
    assert 24 < north.count("close_in") < 40
    assert south.count("keep_off") > 24

    game.run_until(lambda: not game.simulation.tactics.explain(0)["advice"]["explores"], 20)
    advice = game.why(game.bodies[0])["squad"]["advice"]
    assert (advice["favours"], advice["kind"]) == ("close_in", {"is_alone": True})
    assert "(is alone: yes), its faction has done best with “close in”" in advice["sentence"]


def test_it_follows_a_change_in_what_works(reopened):
    game = reopened(
        YARD.replace("post: {extends: dummy, abilities: sword}", "post: {extends: nettle}")
    )
    game.run(90)
    assert plays_run(game, 20)[0].count("close_in") < 8


def test_no_lesson_overrules_a_play_that_is_not_studied(reopened):
    game = reopened()
    game.step(SetValues(int(game.bodies[0].id), 0.1, None, {}))
    assert set(plays_run(game, 3)[0]) == {"give_up"}


def test_a_fight_that_an_admin_steers_teaches_nothing(reopened):
    game = reopened()
    before = trees(game)
    game.step(ForcePlay(0, "close_in", 10), ForcePlay(1, "keep_off", 10))
    game.run(5)
    assert trees(game) == before


def test_a_saved_world_goes_on_to_the_same_history(taught, reopened):
    game, twin = Game(taught[0]), reopened()
    game.run(71), twin.run(10)
    assert twin.simulation.digest() == game.simulation.digest()


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("is_alone:", "is_near: gap < 9, is_single:", {"is_single": ("close_in", "keep_off")}),
        (
            "plays:\n",
            "plays:\n          new: {allow: false}\n",
            {"is_alone": ("close_in", "keep_off")},
        ),
        ("close_in", "rush", "gone"),
        ("enemies == 1", "enemies < 2", "unasked"),
        ("remembers: 40", "remembers: 10", "fewer"),
    ],
    ids=range(5),
)
def test_an_edit_keeps_what_still_has_a_meaning(reopened, old, new, expected):
    game = reopened(YARD.replace(old, new))
    (red,) = trees(game)
    if expected == "gone":
        assert 0 < red["fights"] < 40
        assert "rush" not in str(red)
    elif expected == "unasked":
        assert (red["fights"], list(red["tree"])) == (40, ["plays"])
    elif expected == "fewer":
        assert red["fights"] == 10
    else:
        assert favourites(red["tree"]) == expected
    game.run(5)
    assert game.simulation.tactics.explain(0)["advice"]


def test_a_renamed_faction_starts_afresh(reopened):
    game = reopened(
        YARD.replace("faction: red", "faction: rust") + "    factions: {rust: {hostile_to: blue}}"
    )
    assert [(it["faction"], it["fights"]) for it in trees(game)] == [("rust", 0)]


def test_learning_can_be_switched_off_and_on_in_a_running_world(taught, reopened):
    game = reopened(YARD.replace("tactics: pupils", "tactics: dunces"))
    assert trees(game) == []
    assert {it for plays in plays_run(game, 3) for it in plays} == {"dither"}
    game.take(Snapshot.of(game.simulation).opened(taught[0]))
    game.run(5)
    assert 0 < trees(game)[0]["fights"] < 10


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("enemies == 1", "enemys == 1", r"world.yaml:\d+.*did you mean 'enemies'"),
        ("studied: true", "studied: false", r"world.yaml:\d+.*two or more plays with `studied"),
        ("depth: 2", "depth: 9", r"world.yaml:\d+.*depth"),
    ],
    ids=range(3),
)
def test_mistaken_lore_is_refused_at_its_line(play, old, new, complaint):
    with pytest.raises(ContentError, match=complaint):
        play(YARD.replace(old, new))
