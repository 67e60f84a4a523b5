include: ../sides.yaml
map: {width: 30, height: 20}
landmarks: {Ring: {at: [10, 10]}, Post: {at: [12, 10]}}
archetypes:
  veteran: {health: 1e6, stats: {courage: 2}}
  ranger: {health: 1e6, energy_regen: 50}
brains: {veteran: {values: {retreat_chance: 0}}}
spawns: [{at: Post, units: {veteran: 1}}]
scenario:
  lasts: 70s
  runs: 5
  players:
    Ada: {at: Ring, class: ranged, script: [{when: 1s, every: 10s, use: veteran, ability: aimed_shot}]}
  expect:
    - {that: "under(veteran, braced) == 0", holds: always, until: 35s, says: The first four shots surprise it}
    - {that: "under(veteran, braced) > 0", holds: ever, after: 40s, until: 44s, says: It braces for the fifth}
    - {that: "under(veteran, braced) == 0", holds: always, after: 45s, until: 50s, says: It does not brace between shots}
