# Caravans ply between the town and the market, and the north road is the shorter.
include: vale.yaml
landmarks: {Fort Gate: {at: [166, 64]}}
factions:
  townsfolk: {base: Millbrook, allied_with: [players, wardens], strategy: traders}
  wardens: {base: Fort Harrow, allied_with: players}
  orcs: {base: Skull Rock, hostile_to: [townsfolk, wardens], strategy: raiders}
sites:
  West Market: {owner: townsfolk, can_fall: false}
spawns:
  - {faction: townsfolk, at: Millbrook, count: 6, squad: {soldier: 2, merchant: 3}, tactics: escort, respawn: 30s}
  - {faction: orcs, at: Skull Rock, count: 2, squad: {orc: 7, healer: 1}}
  - {faction: orcs, at: Skull Rock, count: 2, squad: {scout: 1}, tactics: scouts}
  - {faction: wardens, at: Fort Harrow, count: 4, squad: {captain: 1, soldier: 7, archer: 3, healer: 1}, patrol: North Road, reserve: patrols}
hooks:
  a_patrol_is_sent: {on: entered, place: Fort Harrow, who: players, do: {spawn: patrols}}
scenario:
  lasts: 20m
  players:
    Envoy: {at: Fort Gate, script: [{when: 9m, every: 40s, until: 11m, move: Fort Harrow}, {when: 9m 25s, every: 40s, move: Fort Gate}]}
  expect:
    - {says: The north road is the busy one, that: "inside(merchant, North) >= 9 and not inside(merchant, South)", holds: ever, until: 2m}
    - {says: Orcs raid it, that: "sent(orcs, raid, North) and deaths_in(merchant, North) >= 2", holds: ever, then: true, until: 5m}
    - {says: Traffic moves south, that: "inside(merchant, South) >= 6 and not inside(merchant, North)", holds: ever, then: true, until: 4m}
    - {says: The raids do not follow at once, that: "not sent(orcs, raid, South)", holds: always, then: true, until: 15s}
    - {says: But they follow, that: "sent(orcs, raid, South) and deaths_in(merchant, South) >= 2", holds: ever, then: true, until: 6m}
    - {says: Patrols go north, that: "inside(wardens, North) > 12", holds: ever, then: true}
    - {says: Traffic comes back to it, that: "inside(merchant, North) >= 9", holds: ever, then: true, after: 1m}
    - {says: And gets through, that: "deaths_in(merchant, North) < 2", holds: always, then: true, after: 1m}
