include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [52, 20]}}
archetypes: {coward: {personalities: bold, stats: {courage: 0.2}}}
spawns: [{at: Here, units: {coward: 1}}]
abilities: {greatsword: {damage: 2, range: 1.8}, bow: {damage: 1}}
scenario:
  lasts: 3.5s
  players:
    Ada: {at: There, script: [{use: coward, ability: greatsword}]}
  expect:
    - {says: It backs away slowly, that: "showing(coward, give_ground) and speed(coward) < 2.5", holds: always, after: 0.4s}
    - {says: It gives ground, that: "distance(coward, Here) > 3"}
    - {says: Still striking, that: "used(coward, sword) >= 1"}
