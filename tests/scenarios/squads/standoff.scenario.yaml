# An enemy stands within sight of the road, and never comes closer.
include: ../sides.yaml
map: {width: 160, height: 60}
landmarks: {Town: {at: [10, 30]}, Market: {at: [150, 30]}, Knoll: {at: [80, 16]}}
spawns:
  - {at: Town, spread: 2, squad: {soldier: 2, merchant: 3}, hold: Market, tactics: escort}
  - {faction: blue, at: Knoll, units: {scarecrow: 1}}
archetypes: {scarecrow: {health: 100000}}
scenario:
  lasts: 2m
  runs: 4
  expect:
    - {says: The caravan halts behind its guards, that: "showing(soldier, guarding) > 0", holds: ever}
    - {says: And then goes on, that: "inside(merchant, Market) == 3"}
