include: ../sides.yaml
map: {width: 40, height: 40}
landmarks: {Post: {at: [20, 20]}, West: {at: [17, 20]}, East: {at: [23, 20]}, North: {at: [20, 8]}}
abilities:
  strike: {damage: 1, threat: 0}  # so that only the taunts could add threat
  bow: {damage: 500, cooldown: 1h}
archetypes: {knight: {health: 5000}}
spawns: [{at: Post, units: {grunt: 1}}]
scenario:
  lasts: 32s
  runs: 3
  players:
    Cy: {at: North, script: [{use: red, ability: bow}]}
    Ada: {at: West, class: tank, script: [{when: 1s, every: 6.1s, until: 26s, use: red, ability: taunt}]}
    Bo: {at: East, class: tank, script: [{when: 3s, every: 6.1s, until: 28s, use: red, ability: taunt}]}
  expect:
    - {that: "used(players, taunt) == 10"}
    - {says: The top threat is unchanged, that: "threat(red, players) == 500", holds: always, after: 1s}
    - {says: The latest taunter is the target, that: "targeting(red, Ada)", holds: always, after: 26.6s, until: 27.3s}
    - {says: Though the earlier taunt still runs, that: "targeting(red, Bo)", holds: always, after: 28.6s}
