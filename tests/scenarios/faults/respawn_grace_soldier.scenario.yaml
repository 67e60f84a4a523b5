include: ../sides.yaml
map: {width: 200, height: 20}
landmarks: {West: {at: [10, 10]}, East: {at: [190, 10]}}
archetypes: {left_alone: {extends: zealot, health: 100}, provoked: {extends: left_alone}}
abilities: {greatsword: {damage: 100}, bow: {damage: 1}}
defaults: {spawns: {respawn: 2s}}
spawns: [{at: West, units: {left_alone: 1}}, {at: East, units: {provoked: 1}}]
scenario:
  lasts: 9s
  players:
    Ada: {at: West, script: [{use: left_alone}, {when: 1s, stop: true}]}
    Bo: {at: East, script: [{use: provoked}, {when: 1s, stop: true}, {when: 3s, use: provoked, ability: bow}]}
  expect:
    - {says: It has five seconds of grace, that: "alive(left_alone) and not targeting(left_alone, Ada)", holds: always, after: 2.6s, until: 7s}
    - {says: And no more, that: "targeting(left_alone, Ada)", after: 8s}
    - {says: Provoked it has none, that: "targeting(provoked, Bo)", holds: ever, after: 2.6s, until: 4s}
