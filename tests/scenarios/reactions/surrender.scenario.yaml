include: ../sides.yaml
map:
  grid: |
    ##################
    .......A........c#
    ##################

    A: Mouth
    c: End
archetypes:
  coward: {stats: {wounds: 0.7}, recovery: 0}
  zealot: {personalities: steady}
abilities: {sword: {damage: 2}}
spawns:
  - {at: End, units: {coward: 1}}
  - {faction: blue, at: Mouth, units: {zealot: 1}}
brains: {fearless: {values: {escaping: false}}}
scenario:
  lasts: 12s
  expect:
    - {says: "Beaten and cornered, it gives up", that: "showing(coward, surrender)", holds: always, after: 4s}
    - {says: And is spared, that: "alive(coward) and not targeting(zealot, coward)", holds: always, after: 5s}
