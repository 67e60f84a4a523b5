include: ../sides.yaml
map: {width: 40, height: 30}
landmarks: {Post: {at: [10, 15]}, Butt: {at: [25, 15]}}
archetypes: {grenadier: {brain: turret}}
spawns:
  - {at: Post, units: {grenadier: 1}}
  - {at: Butt, faction: blue, units: {scarecrow: 1}}
scenario:
  lasts: 35s
  expect:
    - {that: health(scarecrow) == 1, holds: always, until: 9s, says: Its first three pots go wide}
    - {that: alive(scarecrow) == 0, says: It has its eye in after that}
