# Three sets of stand-offs at even odds, out of each other's sight.
include: sides.yaml
map: {width: 400, height: 40}
landmarks: {Base: {at: [20, 20]}, Field: {at: [200, 20]}, Ridge: {at: [380, 20]}}
factions: {red: {base: Base}}
archetypes:
  at_home: {extends: soldier, speed: 0, abilities: feint}
  alone: {extends: at_home}
  led: {extends: at_home}
  scarecrow: {abilities: feint}
abilities:
  feint: {damage: 10, range: 0}
spawns:
  - {at: Base, units: {at_home: 60}}
  - {at: Field, units: {alone: 60}}
  - {at: Ridge, squad: {led: 60}}
  - {faction: blue, at: Base, units: {scarecrow: 60}}
  - {faction: blue, at: Field, units: {scarecrow: 60}}
  - {faction: blue, at: Ridge, units: {scarecrow: 60}}
scenario:
  lasts: 2s
  expect:
    - {says: Retreat is rarer at base, that: retreating(at_home) < retreating(alone), in_runs: 80%}
    - {says: Retreat is rarer near a leader, that: retreating(led) < retreating(alone), in_runs: 70%}
