# A captain and seven face a line of exactly their own strength, which cannot be hurt.
include: ../sides.yaml
map: {width: 120, height: 60}
landmarks: {Here: {at: [60, 30]}, There: {at: [68, 30]}, Rear: {at: [10, 30]}}
archetypes:
  soldier: {recovery: 0}
  captain: {abilities: sword}
  scarecrow: {health: 109}
abilities: {sword: {range: 0}}
spawns:
  - {at: Here, spread: 2, squad: {captain: 1, soldier: 7}, tactics: mob}
  - {faction: blue, at: There, spread: 2, units: {scarecrow: 8}}
scenario: {runs: 40}
