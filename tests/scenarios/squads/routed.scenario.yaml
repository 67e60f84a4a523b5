include: ../sides.yaml
map: {width: 160, height: 60}
landmarks: {Home: {at: [10, 30]}, Lair: {at: [100, 30]}}
archetypes: {scarecrow: {health: 900}}
spawns:
  - {at: Home, spread: 2, squad: {zealot: 5}, attack: Lair}
  - {faction: blue, at: Lair, spread: 2, units: {scarecrow: 8}}
scenario:
  lasts: 60s
  runs: 6
  expect:
    - {says: Outmatched it closes ranks and backs away, that: "showing(red, pulling_back) == 5 and span(red) < 9", holds: ever}
    - {says: Then all can see that it is beaten, that: "showing(red, routed) == 5", holds: ever}
    - {says: It gets home, that: "distance(red, Home) < 8", holds: ever, after: 30s}
