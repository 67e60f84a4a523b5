# Four stand-offs at the same poor odds, out of each other's sight.
include: ../sides.yaml
map: {width: 600, height: 40}
landmarks: {Base: {at: [20, 20]}, Field: {at: [200, 20]}, Ridge: {at: [380, 20]}, Ditch: {at: [560, 20]}}
factions: {red: {base: Base}}
archetypes:
  at_home: {extends: soldier, speed: 0, abilities: feint, recovery: 0}
  alone: {extends: at_home}
  led: {extends: at_home}
  hurt: {extends: at_home, health: 250, stats: {wounds: 0.6}}  # as strong as the rest
  scarecrow: {abilities: feint, health: 150}
abilities:
  feint: {damage: 10, range: 0}
defaults: {spawns: {spread: 3}}
tactics: {warband: {plays: {retire: null}}}
spawns:
  - {at: Base, units: {at_home: 60}}
  - {at: Field, units: {alone: 60}}
  - {at: Ridge, squad: {led: 60}}
  - {at: Ditch, units: {hurt: 60}}
  - {faction: blue, at: Base, units: {scarecrow: 60}}
  - {faction: blue, at: Field, units: {scarecrow: 60}}
  - {faction: blue, at: Ridge, units: {scarecrow: 60}}
  - {faction: blue, at: Ditch, units: {scarecrow: 60}}
scenario:
  lasts: 2s
  expect:
    - {says: Retreat is rarer near base, that: retreating(at_home) < retreating(alone), in_runs: 90%}
    - {says: Retreat is rarer near a leader, that: retreating(led) < retreating(alone), in_runs: 90%}
    - {says: Retreat is rarer at full health, that: retreating(alone) < retreating(hurt), in_runs: 90%}
