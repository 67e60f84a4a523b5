include: ../sides.yaml
map:
  grid: |
    ..................................................
    .....A............m.....................B.........
    ..................................................
    ....##############################################
    ...............................................h..
    ..................................................

    A: Corner
    m: Post
    B: Field
    h: Hideout
archetypes: {grunt: {health: 2000, speed: 2}, ranger: {speed: 8}}
spawns: [{at: Post, units: {grunt: 1}}]
scenario:
  lasts: 12s
  players:
    Ada: {at: Corner, class: ranged, script: [{use: red, ability: aimed_shot}, {when: 2s, move: Hideout}]}
    Bo: {at: Field, script: [{when: 1s, use: red, ability: bow}]}
  expect:
    - {says: It goes for the puller, that: "targeting(red, Ada)", holds: always, after: 2.2s, until: 3s}
    - says: It turns on the one who keeps hitting, though he has done less
      that: targeting(red, Bo) and threat(red, Bo) < threat(red, Ada)
      holds: always
      after: 5.6s
      until: 7s
