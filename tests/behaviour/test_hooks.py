import pytest

from tests.games import apart, is_alive
from warhost.content.mistakes import ContentError
from warhost.lab.headless import run
from warhost.world.players import Join, Leave, Move, Use

CRYPT = """
    map: {width: 80, height: 40}
    landmarks:
      Start: {at: [5, 20]}
      Crypt: {area: [[20, 10], [30, 10], [30, 30], [20, 30]], called: the crypt}
      Altar: {at: [28, 20], radius: 4}
      Tomb: {at: [70, 20]}
    players: {start: Start, spread: 0}
    spawns:
      - {faction: red, at: Tomb, count: 2, spread: 1, units: {dummy: 3}, reserve: ghouls}
      - {faction: blue, at: Start, units: {villager: 0}}
"""


def living(game, archetype="dummy"):
    return [it for it in game.all_of(archetype) if is_alive(it)]


def walk(game, player, x):
    game.step(Move(int(player.id), x, 20.5))
    game.run_until(lambda: abs(player.x - x) < 0.1, within_seconds=15)


def test_entering_an_area_springs_a_trap_as_often_as_its_reserve_allows(play):
    game = play(
        CRYPT
        + """
    hooks:
      trap:
        on: entered
        place: Crypt
        who: players
        do:
          - {spawn: ghouls}
          - {say: "{{ who }} should not have come."}
          - {news: "{{ who }} has woken the dead {{ where }}."}
    """
    )
    player, counts = game.join("{{ 7 * 7 }}"), []
    for x in (15, 22, 29, 15, 22, 15, 22):
        walk(game, player, x)
        counts.append(len(living(game)))
    assert counts == [0, 3, 3, 3, 6, 6, 6]
    assert all(apart(it, (70, 20)) < 4 for it in living(game))
    assert game.barks[0]["text"] == "{{ 7 * 7 }} should not have come."
    assert [it["text"] for it in game.news] == ["{{ 7 * 7 }} has woken the dead at the crypt."] * 3


def test_overlapping_areas_are_entered_and_left_each_on_its_own(play):
    hooks = ", ".join(
        f"{on}_{place}: {{on: {on}, place: {place}, do: {{say: {on} {place}}}}}"
        for on in ("entered", "left")
        for place in ("Crypt", "Altar")
    )
    game = play(CRYPT + f"    hooks: {{{hooks}}}")
    walk(game, game.join(), 40)
    said = [it["text"] for it in game.barks]
    assert said == ["entered Crypt", "entered Altar", "left Crypt", "left Altar"]


def test_a_condition_a_flag_and_a_cooldown_each_hold_a_hook_back(play):
    game = play(
        CRYPT
        + """
    hooks:
      visit: {on: entered, place: Crypt, who: players, do: [{set: visitor}]}
      once_each: {extends: visit, when: not has_flag(met), do: [{set: met}, {say: each}]}
      once:
        extends: visit
        when: not has_flag(open)
        do: [{set: open, to: world}, {say: once}]
      seldom: {extends: visit, cooldown: 1h, do: [{say: seldom}]}
      follows: {on: flagged, flag: open, do: {spawn: ghouls, here: true}}
    """
    )
    ada, bo = game.join(), game.join("Bo")
    for player, x in ((ada, 21), (ada, 15), (ada, 25), (bo, 22)):
        walk(game, player, x)
    assert sorted(it["text"] for it in game.barks) == ["each", "each", "once", "seldom"]
    assert len(living(game)) == 3
    assert all(apart(it, (20, 20)) < 4 for it in living(game))


def test_a_squad_called_up_is_at_home_there_and_is_dismissed_without_a_death(play):
    game = play(
        CRYPT.replace("units: {dummy: 3}", "squad: {villager: 3}").replace(
            "faction: red", "faction: blue"
        )
        + """
    hooks:
      come: {on: entered, place: Crypt, who: players, do: {spawn: ghouls, here: true}}
      go: {on: left, place: Crypt, who: players, do: {dismiss: ghouls}}
    """
    )
    player = game.join()
    walk(game, player, 22)
    game.run(10)
    assert [apart(it, (20, 20)) < 6 for it in living(game, "villager")] == [True] * 3
    walk(game, player, 10)
    game.run(2)
    assert living(game, "villager") == []
    assert run(game.simulation, 0).deaths == 0


def test_a_shift_of_morale_reaches_only_those_named_and_fades(play):
    game = play(
        CRYPT
        + """      - {faction: red, at: Altar, spread: 0, units: {near: 1}}
      - {faction: red, at: Tomb, spread: 0, units: {far: 1}}
    archetypes: {near: {speed: 0, abilities: sword}, far: {extends: near}}
    hooks:
      dread: {on: entered, place: Crypt, do: {morale: -0.8 * is_player, to: enemies, within: 20}}
    """
    )
    game.step(Join("Ada", place="Crypt"))
    assert [game.fact(game.the(it), "morale_shift") for it in ("near", "far")] == pytest.approx(
        [-0.8, 0]
    )
    game.run(12)
    assert game.fact(game.the("near"), "morale_shift") == pytest.approx(-0.4)


def test_a_death_names_its_killer_as_the_target(play):
    game = play(
        CRYPT
        + """      - {faction: red, at: Start, spread: 0, units: {villager: 1}}
    archetypes: {villager: {health: 1}}
    hooks:
      curse:
        on: died
        when: target_is_player
        do: [{apply: slowed, to: target}, {say: "{{ target }}!"}]
    """
    )
    player = game.join()
    game.step(Use(int(player.id), int(game.the("villager").id)))
    assert game.has_effect(player, "slowed")
    assert game.barks[-1]["text"] == "Ada!"


@pytest.mark.parametrize("crowd", [1, 200], ids=["long", "wide"])
def test_hooks_that_set_each_other_off_for_ever_are_cut_short_and_reported(play, crowd):
    game = play(
        CRYPT
        + f"      - {{faction: red, at: Altar, units: {{villager: {crowd}}}}}"
        + """
    hooks:
      start: {on: spawned, do: {set: ping}}
      echo:
        on: flagged
        do: [{clear: ping, to: allies, within: 50}, {set: ping, to: allies, within: 50}]
    """
    )
    done = run(game.simulation, 15)
    assert [(it.kind, it.hook) for it in done.anomalies] == [("runaway_hook", "echo")]


def test_a_chain_of_eight_runs_whole_within_one_tick(play):
    links = "".join(
        f"      h{n}: {{on: flagged, flag: f{n}, do: {{set: f{n + 1}}}}}\n" for n in range(1, 8)
    )
    game = play(CRYPT + "    hooks:\n      h0: {on: spawned, do: {set: f1}}\n" + links)
    player = game.join()
    assert (game.fact(player, "has_flag", "f8"), game.simulation.runaway) == (1, None)


@pytest.mark.parametrize(
    ("hook", "complaint"),
    [
        ("on: entered, do: {set: x}", "needs a `place`"),
        ("on: died, place: Crypt, do: {set: x}", "is not about one"),
        ("on: dies, do: {set: x}", "did you mean 'died'"),
        ("on: died, who: playres, do: {set: x}", "did you mean 'players'"),
        ("on: died, do: {spawn: gouls}", "did you mean 'ghouls'"),
        ("on: died, do: {set: x, say: y}", "a deed is one of"),
        ("on: died, do: {morale: -1, to: allies}", "needs `within`"),
        ("on: died, do: {say: '{{ name }}'}", "unknown word 'name'"),
        ("on: died, when: has_flag(never_set), do: {set: x}", "unknown flag"),
    ],
)
def test_a_hook_that_makes_no_sense_is_refused(play, hook, complaint):
    with pytest.raises(ContentError, match=complaint):
        play(CRYPT + f"    hooks: {{it: {{{hook}}}}}")


@pytest.mark.parametrize("brain", ["classic", "soldier"])
def test_one_hurt_by_the_ground_takes_nobody_for_its_enemy_and_has_no_killer(play, brain):
    game = play(
        CRYPT
        + f"""      - {{faction: red, at: Altar, spread: 0, units: {{victim: 1}}}}
    archetypes: {{victim: {{extends: soldier, health: 30, brain: {brain}}}}}
    hooks:
      lava: {{on: entered, place: Crypt, do: {{apply: burning}}}}
      boast: {{on: killed, do: {{say: Mine}}}}
    """
    )
    victim = game.the("victim")
    game.run_until(lambda: game.target_of(victim) or not is_alive(victim), within_seconds=5)
    assert not is_alive(victim)
    assert "Mine" not in [it["text"] for it in game.barks]


def test_a_newcomer_inherits_neither_a_leavers_kill_nor_their_place(play):
    game = play(
        CRYPT
        + """      - {faction: red, at: Altar, spread: 0, units: {villager: 1}}
    archetypes: {villager: {health: 12, brain: sentinel}}
    hooks:
      slain: {on: died, do: {say: "Slain by <{{ target }}>"}}
      came: {on: entered, place: Crypt, who: players, do: {say: "{{ who }} came"}}
      went: {on: left, place: Crypt, who: players, do: {say: "{{ who }} went"}}
    """
    )
    ada = game.step(Join("Ada", "ranged", "Crypt"))
    game.step(Use(ada, int(game.the("villager").id), "crippling_shot"))
    game.step(Leave(ada), Join("Bo", place="Crypt"))
    game.step(Join("Cy"))
    game.run(4)
    assert [it["text"] for it in game.barks] == ["Ada came", "Ada went", "Bo came", "Slain by <>"]


def test_a_death_hook_sees_what_the_dead_was_under(play):
    game = play(
        CRYPT
        + """      - {faction: red, at: Start, spread: 0, units: {villager: 1}}
    archetypes: {villager: {health: 1, speed: 0}}
    hooks:
      mark: {on: spawned, who: villager, do: {apply: slowed}}
      crime: {on: killed, when: target_has_effect(slowed) and target_retreating, do: {say: Shame}}
    """
    )
    player, villager = game.join(), game.the("villager")
    game.run(1)
    game.step(Use(int(player.id), int(villager.id)))
    assert "Shame" in [it["text"] for it in game.barks]
    assert not (game.has_effect(villager, "slowed") or villager.retreating)


@pytest.mark.parametrize("brain", ["classic", "fearless"])
def test_every_fight_that_begins_ends(play, brain):
    game = play(
        CRYPT
        + f"""      - {{faction: red, at: Start, units: {{guard: 1}}}}
    archetypes: {{guard: {{abilities: sword, brain: {brain}}}}}
    hooks:
      began: {{on: fight_began, do: {{say: began}}}}
      ended: {{on: fight_ended, do: {{say: ended}}}}
    """
    )
    player = game.join()
    game.run(2)
    game.step(Leave(int(player.id)))
    game.run(10)
    assert [it["text"] for it in game.barks] == ["began", "ended"]


def test_a_deed_reaches_those_whom_the_last_one_spawned(play):
    game = play(
        CRYPT.replace("faction: red", "faction: blue")
        + """
    hooks:
      it:
        on: spawned
        who: players
        do: [{spawn: ghouls, here: true}, {apply: fortified, to: allies, within: 9}]
    """
    )
    game.join()
    assert [game.has_effect(it, "fortified") for it in living(game)] == [True] * 3
