include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [52, 20]}}
archetypes: {scarecrow: {health: 5000}, captain: {brain: fearless}}
spawns:
  - {at: Here, units: {captain: 1}}
  - {faction: blue, at: There, units: {scarecrow: 1}}
scenario:
  lasts: 60s
  expect:
    - {says: It winds up a heavy blow, that: "showing(captain, special)", holds: ever}
    - {says: Rarely, that: "0 < 10 * used(captain, heavy_blow) < used(captain, sword)"}
    - {says: Seldom at the first chance, that: "used(captain, heavy_blow) == 0", until: 2s, in_runs: 55%}
