include: ../sides.yaml
map: {width: 300, height: 60}
landmarks: {Picket: {at: [100, 30]}, Camp: {at: [60, 30]}, Fort: {at: [100, 58]}, Town: {at: [250, 30]}, Foe: {at: [112, 20]}}
archetypes:
  picket: {extends: zealot}
  friend: {extends: zealot}
  warder: {extends: zealot}
  stranger: {extends: zealot}
  scarecrow: {health: 900}
spawns:
  - {at: Picket, spread: 2, squad: {picket: 3}}
  - {at: Camp, spread: 2, squad: {friend: 4}}
  - {at: Fort, spread: 1, squad: {warder: 4}, garrison: true}
  - {at: Town, spread: 2, squad: {stranger: 4}}
  - {faction: blue, at: Foe, units: {scarecrow: 1}}
scenario:
  lasts: 50s
  runs: 6
  expect:
    - {says: A squad within call comes, that: "showing(friend, relieving) == 4", holds: ever, until: 3s}
    - {that: "targeting(friend, blue) == 4", holds: ever}
    - {says: A garrison and a distant squad stay, that: "inside(warder, Fort) + inside(stranger, Town) == 8", holds: always}
    - {says: Afterwards it goes back, that: "not alive(blue) and distance(friend, Camp) < 6"}
