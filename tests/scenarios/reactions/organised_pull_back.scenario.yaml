include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [60, 20]}, Base: {at: [5, 35]}}
factions: {red: {base: Base}}
archetypes: {coward: {personalities: bold}}
spawns:
  - {at: Here, spread: 2, squad: {coward: 5}}
  - {faction: blue, at: There, units: {scarecrow: 1}}
scenario:
  lasts: 5s
  expect:
    - {says: They all fall back, that: "showing(coward, fall_back) == 5", holds: always, after: 1s, until: 4s}
    - {says: Toward their base, that: "distance(coward, Base) < 33"}
    - {says: Together, that: span(coward) < 8}
