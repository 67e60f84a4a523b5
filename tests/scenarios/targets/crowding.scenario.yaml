include: ../sides.yaml
map: {width: 60, height: 40}
landmarks: {Den: {at: [20, 20]}, Near: {at: [30, 19]}, Far: {at: [32, 21]}}
brains:
  spreader: {extends: fearless, targets: {weight: closest / (1 + target_crowd ** 2), modifiers: []}}
archetypes:
  spreader: {extends: soldier, brain: spreader, speed: 0}
  near: {extends: scarecrow}
  far: {extends: scarecrow}
spawns:
  - {at: Den, spread: 1, units: {spreader: 8}}
  - {faction: blue, at: Near, units: {near: 1}}
  - {faction: blue, at: Far, units: {far: 1}}
scenario:
  lasts: 8s
  expect:
    - {says: They share out the targets and settle, that: "targeting(spreader, near) == 4 == targeting(spreader, far)", holds: always, after: 3s}
