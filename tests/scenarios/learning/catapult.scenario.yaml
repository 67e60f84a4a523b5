include: ../sides.yaml
map: {width: 80, height: 20}
landmarks: {Battery: {at: [5, 10]}, Wall: {at: [55, 10]}}
archetypes: {scarecrow: {health: 200}}
spawns:
  - {at: Battery, units: {catapult: 1}}
  - {at: Wall, faction: blue, units: {scarecrow: 1}}
scenario:
  lasts: 70s
  expect:
    - {that: health(scarecrow) == 1, holds: always, until: 14s, says: Its first three stones fall short}
    - {that: alive(scarecrow) == 0, says: The rest find their mark}
