# Caravans ply between the town and the market, and the north road is the shorter.
include: vale.yaml
landmarks: {Fort Gate: {at: [166, 64]}, Depot: {at: [206, 122]}}
factions:
  townsfolk: {base: Millbrook, allied_with: [players, wardens], strategy: traders}
  wardens: {base: Fort Harrow, allied_with: players}
  orcs: {base: Skull Rock, hostile_to: [townsfolk, wardens], strategy: raiders}
sites:
  West Market: {owner: townsfolk, can_fall: false}
spawns:
  - {faction: townsfolk, at: Depot, count: 6, squad: {soldier: 2, merchant: 3}, tactics: escort, respawn: 30s}
  - {faction: orcs, at: Skull Rock, count: 2, squad: {orc: 7, healer: 1}}
  - {faction: orcs, at: Skull Rock, count: 2, squad: {scout: 1}, tactics: scouts}
