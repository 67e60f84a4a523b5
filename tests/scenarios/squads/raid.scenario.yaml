include: ../sides.yaml
map: {width: 100, height: 60}
landmarks: {Camp: {at: [60, 30]}, Front: {at: [48, 30]}, Rear: {at: [36, 30]}}
archetypes: {zealot: {health: 400}}
spawns: [{at: Camp, spread: 2, squad: {zealot: 5}}]
scenario:
  lasts: 14s
  runs: 8
  players:
    Tank: {at: Front, class: tank, script: [{use: zealot}]}
    Healer: {at: Rear, class: healer, script: [{use: Tank}]}
  expect:
    - {says: They go past the tank for the healer, that: "targeting(red, Healer) >= 4 and health(Tank) > 0.7", holds: ever}
    - {that: health(Healer) < health(Tank)}
