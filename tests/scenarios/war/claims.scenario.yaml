# One goal with no method, at three sites that each call for something different.
map: {width: 220, height: 220}
landmarks:
  Camp: {at: [110, 110]}
  Meadow: {at: [110, 20]}
  Barn: {at: [20, 190]}
  Tower: {at: [200, 190]}
players: {start: Camp}
factions:
  red: {base: Camp, strategy: claimants, hostile_to: blue, cheats: {sight: true}}
  blue: {}
sites:
  Meadow: {}
  Barn: {owner: blue}
  Tower: {owner: blue}
strategies:
  claimants:
    crews: {any: {weight: 1 / (1 + distance)}}
    goals:
      take: {by: war, at: enemy_sites, allow: is_theirs, most: 2, task: claim, crew: any}
      plant: {by: expansion, at: free_sites, allow: is_free, task: claim, crew: any}
spawns:
  - {faction: red, at: Camp, count: 3, respawn: never, squad: {soldier: 8}}
  - {faction: blue, at: Tower, respawn: never, units: {tower: 1}}
scenario:
  lasts: 3m
  runs: 2
  expect:
    - {says: The free site is settled, that: "owns(red, Meadow)"}
    - {says: The undefended one is occupied, that: "owns(red, Barn)"}
    - {says: The defended one is stormed, that: "health(blue) < 1 and not owns(red, Tower)", holds: ever}
    - {says: And taken, that: "owns(red, Tower)"}
