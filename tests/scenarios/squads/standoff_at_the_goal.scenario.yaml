include: ../sides.yaml
map: {width: 80, height: 60}
landmarks: {Market: {at: [40, 30]}, Knoll: {at: [52, 30]}}
archetypes: {scarecrow: {health: 100000}}
spawns:
  - {at: Market, spread: 2, squad: {soldier: 2, merchant: 3}, hold: Market, tactics: escort}
  - {faction: blue, at: Knoll, units: {scarecrow: 1}}
scenario:
  lasts: 50s
  runs: 4
  expect:
    - {says: With nowhere to go it still screens its ward, that: "showing(soldier, guarding) > 0", holds: ever, after: 30s}
