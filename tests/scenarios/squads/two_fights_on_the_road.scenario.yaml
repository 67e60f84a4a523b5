# The march between them is no chase.
include: ../sides.yaml
map: {width: 160, height: 40}
landmarks: {Start: {at: [10, 20]}, First: {at: [40, 20]}, Second: {at: [85, 20]}, Goal: {at: [150, 20]}}
archetypes: {scarecrow: {health: 200}}
spawns:
  - {at: Start, spread: 2, squad: {zealot: 5}, hold: Goal}
  - {faction: blue, at: First, units: {scarecrow: 1}}
  - {faction: blue, at: Second, units: {scarecrow: 1}}
scenario:
  lasts: 50s
  runs: 4
  expect:
    - {says: It fights both, that: not alive(scarecrow)}
