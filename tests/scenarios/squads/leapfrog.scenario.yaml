include: ../sides.yaml
map: {width: 100, height: 60}
landmarks: {Here: {at: [28, 30]}, There: {at: [45, 30]}}
archetypes: {javelineer: {brain: fearless}, scarecrow: {abilities: bow, health: 200}}
spawns:
  - {at: Here, spread: 1, squad: {javelineer: 6}}
  - {faction: blue, at: There, spread: 1, units: {scarecrow: 3}}
scenario:
  lasts: 12s
  runs: 8
  expect:
    - {says: Half cover while half run, that: "showing(red, covering) == 3 == showing(red, bounding)", holds: ever}
    - {says: Every enemy is kept down, that: "under(blue, pinned) == 3", holds: ever}
    - {says: All get there, that: "farthest(red, blue) < 3"}
