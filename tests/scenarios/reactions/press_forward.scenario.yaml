include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [66, 20]}}
spawns:
  - {at: Here, units: {zealot: 1}}
  - {faction: blue, at: There, units: {scarecrow: 1}}
scenario:
  lasts: 8s
  expect:
    - {says: Against its equal it comes on at a walk, that: "showing(zealot, press) and 2 < speed(zealot) < 3", holds: always, after: 1s, until: 4s}
    - {says: And gets there, that: health(blue) < 1}
