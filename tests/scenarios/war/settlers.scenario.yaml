# The short way to the site is over the bridge, where wolves that nobody has seen have their lair.
include: vale.yaml
landmarks:
  Stone Circle: {at: [150, 128]}
  West Bank: {at: [110, 77]}
factions:
  orcs: {base: Skull Rock, strategy: conquerors, economy: frontier}
  wolves: {hostile_to: orcs}
sites:
  Skull Rock: {yields: {gold: 60}}
  Stone Circle: {}
economies:
  frontier:
    start: {gold: 60}
    recruits:
      settlers: {squad: {settler: 4, orc: 2}, tactics: escort, cost: {gold: 60}, takes: 20s, allow: wanted(settlers)}
archetypes:
  dire_wolf: {extends: beast, speed: 7, sight: 22, health: 120, abilities: axe, brain: dire_wolf}
brains:
  dire_wolf: {extends: classic, values: {aggro_radius: 22, leash: 80}}
spawns:
  - {faction: wolves, at: West Bank, units: {dire_wolf: 10}}
scenario:
  lasts: 8m
  expect:
    - {says: Settlers are killed on the road, that: "deaths(settler) >= 2 and not owns(orcs, 'Stone Circle')", holds: ever, in_runs: 80%}
    - {says: They are replaced, that: "alive(settler) == 4", holds: ever, then: true, after: 20s, in_runs: 80%}
    - {says: And go round by the ford, that: "inside(settler, South)", holds: ever, then: true, in_runs: 80%}
    - {says: The camp is founded, that: "owns(orcs, 'Stone Circle')", in_runs: 80%}
