# Four choosers look at the same line-up, each by one of the soldier's own values.
include: ../sides.yaml
map: {width: 60, height: 60}
landmarks: {Me: {at: [30, 30]}, A: {at: [35, 30]}, B: {at: [30, 40]}, C: {at: [20, 30]}, D: {at: [30, 20]}}
brains:
  by_closest: {extends: fearless, targets: {weight: closest}}
  by_weakest: {extends: fearless, targets: {weight: weakest}}
  by_deadliest: {extends: fearless, targets: {weight: deadliest}}
  by_valuable: {extends: fearless, targets: {weight: valuable}}
archetypes:
  by_closest: {brain: by_closest, speed: 0}
  by_weakest: {brain: by_weakest, speed: 0}
  by_deadliest: {brain: by_deadliest, speed: 0}
  by_valuable: {brain: by_valuable, speed: 0}
  near: {extends: scarecrow}
  limping: {extends: scarecrow, stats: {wounds: 0.5}}
  brute: {extends: scarecrow, abilities: greatsword}
  medic: {extends: scarecrow, abilities: mend}
spawns:
  - {at: Me, units: {by_closest: 1, by_weakest: 1, by_deadliest: 1, by_valuable: 1}}
  - {faction: blue, at: A, units: {near: 1}}
  - {faction: blue, at: B, units: {limping: 1}}
  - {faction: blue, at: C, units: {brute: 1}}
  - {faction: blue, at: D, units: {medic: 1}}
scenario:
  lasts: 2s
  runs: 2
  expect:
    - {that: "targeting(by_closest, near)"}
    - {that: "targeting(by_weakest, limping)"}
    - {that: "targeting(by_deadliest, brute)"}
    - {that: "targeting(by_valuable, medic)"}
