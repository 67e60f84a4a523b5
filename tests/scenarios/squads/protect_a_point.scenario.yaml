include: ../sides.yaml
map: {width: 100, height: 100}
landmarks: {Shrine: {at: [50, 50]}, North: {at: [50, 35]}, South: {at: [50, 65]}, Inner North: {at: [50, 46], radius: 3}, Inner South: {at: [50, 54], radius: 3}}
archetypes: {adventurer: {health: 150}, zealot: {health: 400}}
spawns: [{at: Shrine, spread: 2, squad: {zealot: 6}, protect: Shrine}]
scenario:
  lasts: 14s
  runs: 8
  players:
    Ada: {at: North}
    Bo: {at: South}
  expect:
    - says: They are not drawn off, and share themselves between two threats
      that: showing(red, guarding) == 6 and inside(red, 'Inner North') == 3 == inside(red, 'Inner South')
