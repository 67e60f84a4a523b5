# A party stands outside the wall of the orcs' fort. After two minutes it walks round to the gate.
include: vale.yaml
landmarks:
  Outside: {at: [150, 47]}
  Gate: {at: [166, 52]}
factions:
  orcs: {base: Fort Harrow, hostile_to: players, strategy: defenders}
spawns: [{faction: orcs, at: Fort Harrow, count: 2, squad: {orc: 8}}]
scenario:
  lasts: 150s
  players:
    Ada: &lurker {at: Outside, script: [{when: 2m, move: Gate}]}
    Bo: *lurker
    Cy: *lurker
    Di: *lurker
