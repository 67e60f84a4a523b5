# A ladder party draws the garrison to the far wall, and the rest of the army storms the gate.
map: {width: 200, height: 160}
landmarks:
  Camp: {at: [15, 80]}
  Keep: {at: [115, 80]}
  Wall: {area: [[95, 60], [135, 60], [135, 100], [95, 100]]}
  Gate: {at: [95, 80]}
  Far Side: {area: [[118, 61], [134, 61], [134, 99], [118, 99]]}
  Bailey: {area: [[96, 61], [134, 61], [134, 99], [96, 99]]}
players: {start: Camp}
factions:
  red: {base: Camp, strategy: besiegers, hostile_to: blue, cheats: {sight: true}}
  blue: {}
sites: {Keep: {owner: blue}}
walls: {Wall: {site: Keep, gates: Gate}}
spawns:
  - {faction: red, at: Camp, count: 7, respawn: never, squad: {captain: 1, soldier: 5, archer: 2}}
  - {faction: blue, at: Keep, count: 3, respawn: never, squad: {soldier: 4, crossbowman: 3}, garrison: true}
scenario:
  lasts: 200s
  runs: 1
  expect:
    - {says: The garrison is drawn off while the gate is whole, that: "inside(blue, 'Far Side') >= 18 and health(gate) == 1", holds: ever}
    - {says: Somebody is on a ladder, that: "under(red, climbing) > 0", holds: ever}
    - {says: The gate falls, that: "not alive(gate) and turns(red, forced_entry) > 0", holds: ever}
    - {says: The army goes in, that: "inside(red, Bailey) >= 30", holds: ever}
    - {says: The fort is taken, that: "owns(red, Keep)"}
