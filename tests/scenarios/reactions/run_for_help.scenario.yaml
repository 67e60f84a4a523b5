include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [60, 20]}, Camp: {at: [24, 20]}}
archetypes:
  coward: {personalities: bold}
  friend: {extends: zealot, traits: sentry}
  scarecrow: {health: 1000}
brains: {soldier: {values: {strayed: false}}}
spawns:
  - {at: Here, units: {coward: 1}}
  - {at: Camp, spread: 1, units: {friend: 3}}
  - {faction: blue, at: There, units: {scarecrow: 1}}
scenario:
  lasts: 18s
  expect:
    - {says: It runs to the camp, that: "showing(coward, run_for_help) and distance(coward, Camp) < 8", holds: ever}
    - {says: Which knows nothing until then, that: "showing(friend, guard) == 3", holds: always, after: 0.4s, until: 4s}
    - {says: And then turns out, that: "showing(friend, fight) == 3"}
