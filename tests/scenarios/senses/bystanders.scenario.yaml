include: ../sides.yaml
map: {width: 80, height: 80}
landmarks: {Square: {at: [40, 40]}, Stalls: {at: [54, 40]}}
factions: {town: {}}
archetypes:
  scarecrow: {health: 5000}
  gossip: {extends: villager, personalities: nosy}
  mouse: {extends: villager, personalities: timid}
spawns:
  - {at: Square, units: {scarecrow: 1}}
  - {faction: town, at: Stalls, spread: 2, units: {villager: 16, gossip: 6, mouse: 6}}
scenario:
  lasts: 6s
  players:
    Ada: {at: Square, script: [{when: 1s, use: scarecrow}]}
  expect:
    - says: One brawl makes some curious, some annoyed and some afraid
      that: showing(villager, curious) and showing(villager, annoyed) and showing(villager, afraid)
      holds: ever
      in_runs: 90%
    - {says: The nosy draw near and the timid make off, that: "distance(gossip, Square) + 5 < distance(mouse, Square)", in_runs: 90%}
    - {says: They do not all speak at once, that: 1 <= barks(town) <= 12}
