include: ../sides.yaml
map: {width: 200, height: 20}
landmarks: {A: {at: [20, 10]}, A2: {at: [22, 10]}, B: {at: [100, 10]}, B2: {at: [112, 10]}, C: {at: [180, 10]}, C2: {at: [192, 10]}}
abilities:
  hit_100: {damage: 100, range: 14, cooldown: 1h}
  hit_105: {extends: hit_100, damage: 105}
  hit_125: {extends: hit_100, damage: 125}
  hit_135: {extends: hit_100, damage: 135}
archetypes:
  adventurer: {abilities: [hit_100, hit_105, hit_125, hit_135]}
  grunt: {speed: 0}
spawns: [{at: A, units: {grunt: 1}}, {at: B, units: {grunt: 1}}, {at: C, units: {grunt: 1}}]
scenario:
  lasts: 5s
  runs: 1
  players:
    TankA: {at: A, script: [{use: red, ability: hit_100}]}
    Melee105: {at: A2, script: [{when: 1s, use: red, ability: hit_105}]}
    Melee125: {at: A2, script: [{when: 3s, use: red, ability: hit_125}]}
    TankB: {at: B, script: [{use: red, ability: hit_100}]}
    Ranged125: {at: B2, script: [{when: 1s, use: red, ability: hit_125}]}
    TankC: {at: C, script: [{use: red, ability: hit_100}]}
    Ranged135: {at: C2, script: [{when: 1s, use: red, ability: hit_135}]}
  expect:
    - {says: 105% in melee is not enough, that: "targeting(red, TankA)", holds: always, after: 0.6s, until: 3s}
    - {says: 125% in melee is, that: "targeting(red, Melee125)"}
    - {says: 125% at range is not, that: "targeting(red, TankB)"}
    - {says: 135% at range is, that: "targeting(red, Ranged135)"}
