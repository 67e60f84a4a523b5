# A party from the fort crosses the river, and breaks an army on the far side.
include: vale.yaml
landmarks:
  Field: {at: [72, 84], radius: 28}
  Way Back: {area: [[100, 62], [150, 62], [150, 92], [100, 92]]}
factions:
  wardens: {base: Fort Harrow, allied_with: players}
  orcs: {base: Skull Rock, hostile_to: [players, wardens], strategy: raiders}
archetypes:
  vanguard: {extends: orc}
  adventurer: {health: 700}
spawns:
  - {faction: orcs, at: Skull Rock, squad: {vanguard: 5}, hold: Field, respawn: never}
  - {faction: orcs, at: Skull Rock, count: 3, squad: {captain: 1, orc: 7, healer: 1}}
  - {faction: orcs, at: Skull Rock, squad: {scout: 1}, tactics: scouts}
scenario:
  lasts: 3m
  runs: 10
  players:
    Ada: &fighter
      at: Fort Harrow
      script: [{when: 20s, move: Field}, {when: 38s, every: 1s, until: 50s, use: vanguard}, {when: 51s, move: Field}]
    Bo: *fighter
    Cy: *fighter
    Di: *fighter
    Ed: *fighter
  expect:
    - {says: Until then nobody is sent, that: "not pursuing(orcs, relieve) and not pursuing(orcs, cut_off)", holds: always, until: 36s, in_runs: 80%}
    - {says: The players rout an army, that: "showing(vanguard, routed) or not alive(vanguard)", holds: ever, in_runs: 80%}
    - {says: Another comes to its aid, that: "sent(orcs, relieve, Field) >= 5", holds: ever, in_runs: 80%}
    - {says: And one bars the way back to the fort, that: "sent(orcs, cut_off, 'Way Back') >= 5 and aimed_at(orcs, cut_off, 'Way Back')", holds: ever, in_runs: 80%}
