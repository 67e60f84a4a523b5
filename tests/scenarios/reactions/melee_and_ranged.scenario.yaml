include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [66, 20]}}
archetypes: {scarecrow: {health: 1000}, bowman: {extends: archer, brain: fearless, abilities: bow}}
spawns:
  - {at: Here, spread: 1, units: {zealot: 1, bowman: 1}}
  - {faction: blue, at: There, units: {scarecrow: 1}}
scenario:
  lasts: 12s
  expect:
    - {says: The swordsman fights hand to hand, that: "showing(zealot, fight) and nearest(zealot, blue) <= 2 and used(zealot, sword) > 2"}
    - {says: The archer shoots from afar, that: "showing(bowman, shoot) and nearest(bowman, blue) > 12 and used(bowman, bow) > 2"}
