include: ../sides.yaml
map: {width: 60, height: 20}
landmarks: {Post: {at: [20, 10]}, Back: {at: [33, 10]}}
abilities: {mend: {heal: 1000, cooldown: 1h, range: 20}, sword: {damage: 20, cooldown: 1h}, greatsword: {damage: 1, area: {radius: 5}}}
archetypes: {adventurer: {recovery: 0}}
physics: {from_behind: 1}
spawns: [{at: Post, spread: 0.5, units: {grunt: 2}}]
scenario:
  lasts: 4s
  runs: 3
  players:
    Ada: {at: Post, script: [{use: red, ability: greatsword}]}
    Bo: {at: Back, script: [{when: 2s, use: Ada, ability: mend}]}
  expect:
    - {says: Half of what was really healed is split between the two, that: "threat(red, Bo) == 10"}
    - {says: Which draws both, that: "targeting(red, Bo) == 2"}
