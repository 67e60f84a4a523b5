# Ada asks from out of earshot on every tick, until guards have left nothing to ask for.
include: band.yaml
landmarks: {Gate: {at: [110, 10], radius: 1}, Lane: {at: [110, 30], radius: 3}}
archetypes: {orc: {health: 30}}
hooks: {sally: {on: entered, place: Lane, who: players, do: {spawn: guards}}}
scenario:
  lasts: 30s
  runs: 1
  players:
    Ada: {at: Gate, script: [{when: 1s, every: 50ms, accept: break_warband}]}
    Bo: {at: Gate, script: [{when: 10s, move: Lane}]}
  expect:
    - {says: Guards kill the orc, that: "kills(guard, orc) == 1"}
    - {says: Ada never holds the quest, that: "not holds(Ada, break_warband)", holds: always}
