# Two enemy sites lie open, on either side of the camp, and a third is strongly held.
map: {width: 260, height: 180}
landmarks:
  Camp: {at: [130, 30]}
  West Farm: {at: [20, 30]}
  East Farm: {at: [240, 30]}
  Keep: {at: [130, 160]}
players: {start: Camp}
factions:
  red: {base: Camp, strategy: generals, hostile_to: blue, cheats: {sight: true}}
  blue: {}
sites:
  West Farm: {owner: blue}
  East Farm: {owner: blue}
  Keep: {owner: blue, worth: 2}
spawns:
  - {faction: red, at: Camp, count: 2, respawn: never, squad: {soldier: 6}}
  - {faction: blue, at: Keep, count: 2, respawn: never, squad: {soldier: 6}, garrison: true}
scenario:
  lasts: 2m
  runs: 2
  expect:
    - {says: The army divides, that: "inside(red, 'West Farm') and inside(red, 'East Farm')", holds: ever}
    - {says: Both farms fall, that: "owns(red, 'West Farm') and owns(red, 'East Farm')"}
    - {says: It seeks no even fight, that: "deaths(red) == 0"}
