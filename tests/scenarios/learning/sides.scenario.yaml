# Two pairs of players, far apart. In each a tank holds the enemy's eye, and a rogue comes up behind.
include: ../sides.yaml
map: {width: 40, height: 100}
landmarks:
  Post: {at: [20, 10]}
  Before: {at: [18, 10]}
  Behind: {at: [28, 10]}
  Far Post: {at: [20, 90]}
  Far Before: {at: [18, 90]}
  Far Behind: {at: [28, 90]}
abilities: {dagger: {damage: 6}}
archetypes:
  veteran: {health: 5000, stats: {courage: 2}}
  recruit: {extends: veteran, brain: soldier}
  knight: {health: 5000}
  adventurer: {abilities: dagger}
brains: {soldier: {values: {retreat_chance: 0}}}
spawns: [{at: Post, units: {veteran: 1}}, {at: Far Post, units: {recruit: 1}}]
scenario:
  lasts: 20s
  runs: 5
  players:
    Ada: {at: Before, class: tank, script: [{when: 0s, use: veteran}]}
    Bo: {at: Behind, script: [{when: 3s, use: veteran}]}
    Cy: {at: Far Before, class: tank, script: [{when: 0s, use: recruit}]}
    Di: {at: Far Behind, script: [{when: 3s, use: recruit}]}
  expect:
    - {that: "targeting(veteran, Ada) == 1", holds: always, after: 1s, until: 6s, says: The first blows find its back}
    - {that: "targeting(veteran, Bo) == 1", holds: always, after: 9s, says: "It turns to face the rogue, and stays so"}
    - {that: "targeting(recruit, Cy) == 1", holds: always, after: 1s, says: A recruit never does}
