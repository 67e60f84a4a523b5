include: ../sides.yaml
map:
  grid: |
    ............................................................
    ..............................X.............................
    ............................................................
    ............................................................
    ..............................c.............................
    ############################################################

    c: Wall
    X: Threat
spawns:
  - {at: Wall, units: {coward: 1}}
  - {faction: blue, at: Threat, units: {scarecrow: 1}}
scenario:
  lasts: 5s
  expect:
    - {says: It runs along the wall, that: "distance(coward, Wall) > 10"}
    - {says: It never stands there, that: speed(coward) > 1, holds: always, after: 1s, until: 4s}
