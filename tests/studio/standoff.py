"""Six orcs who cannot get out of sight of forty guards, none of whom can be killed or fights back.

Far off, a wolf kills some sheep in the first seconds.
"""

WORLD = """\
# The designer's own notes.
id: standoff
map: {width: 200, height: 30}
landmarks:
  Yard: {at: [20, 15]}
  Fold: {at: [190, 15]}
players: {start: Fold}
factions:
  guards: {}
  orcs: {hostile_to: guards}
  flock: {}
  wolves: {hostile_to: flock}
personalities:
  timid: {}
archetypes:
  orc: {extends: soldier, brain: orc, health: 1e6, sight: 60, speed: 0.02, personalities: timid}
  guard: {extends: soldier, brain: sentinel, health: 1e6, speed: 0}
  sheep: {brain: sentinel, health: 1, speed: 0}
  wolf: {extends: soldier, brain: fearless}
brains:
  orc:
    extends: soldier
    values:
      # Orcs are cowards.
      curve: retreat(odds, k=0.2)  # even at long odds
    actions:
      {surrender: null, run_for_help: null, find_cover: null, give_ground: null, fall_back: null,
       last_stand: null, flee: {allow: shaken}}
spawns:
  - {faction: guards, at: Yard, count: 40, units: {guard: 1}}
  - {faction: orcs, at: Yard, count: 6, units: {orc: 1}}
  - {faction: flock, at: Fold, units: {sheep: 3}, respawn: never}
  - {faction: wolves, at: Fold, units: {wolf: 1}}
"""


def write_standoff(folder):
    folder.mkdir(exist_ok=True)
    (file := folder / "world.yaml").write_text(WORLD)
    return file
