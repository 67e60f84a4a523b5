include: ../sides.yaml
map: {width: 100, height: 60}
landmarks: {Here: {at: [30, 30]}, There: {at: [46, 30]}}
archetypes: {scarecrow: {health: 600}}
spawns:
  - {at: Here, spread: 2, squad: {zealot: 5, coward: 1}}
  - {faction: blue, at: There, units: {scarecrow: 1}}
scenario:
  lasts: 3s
  expect:
    - says: The frightened one runs while the rest carry out the play
      that: retreating(coward) == 1 and showing(zealot, flanking) == 2 and showing(zealot, in_formation) == 3
