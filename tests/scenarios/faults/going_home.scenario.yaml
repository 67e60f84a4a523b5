include: ../sides.yaml
map: {width: 160, height: 20}
landmarks: {Post: {at: [10, 10], radius: 2}, Near: {at: [22, 10]}, Away: {at: [150, 10]}, Wayside: {at: [35, 19]}}
archetypes: {grunt: {recovery: 0}}
brains: {classic: {values: {aggro_radius: 5}}}
spawns: [{at: Post, units: {grunt: 1}}]
scenario:
  lasts: 32s
  runs: 5
  players:
    Ada: {at: Near, script: [{use: red, ability: bow}, {when: 0.5s, stop: true}, {when: 0.6s, move: Away}]}
    Bo: {at: Wayside, script: [{when: 12s, use: red, ability: bow}, {when: 16s, stop: true}, {when: 25s, use: red, ability: bow}]}
  expect:
    - {says: It chases the puller, that: "threat(red, Ada) > 0 and health(red) < 1", holds: always, after: 1s, until: 10s}
    - {says: It is shot on its way home, that: "showing(red, returning) and used(Bo, bow) > 0", holds: ever}
    - says: It gets home, with full health and no old threat
      that: inside(red, Post) and health(red) == 1 and threat(red, players) == 0
      until: 24s
    - {says: "Pulled again, it fights afresh", that: "targeting(red, Bo) and threat(red, Ada) == 0"}
