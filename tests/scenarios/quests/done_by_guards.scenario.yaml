include: band.yaml
landmarks: {Gate: {at: [20, 10]}}
archetypes: {orc: {health: 100}}
spawns: [{faction: orcs, at: Camp, spread: 1, squad: {orc: 4}, respawn: never}]
hooks: {sally: {on: entered, place: Gate, who: players, do: {spawn: guards}}}
scenario:
  players:
    Ada: {at: Fort, script: [{when: 10s, accept: break_warband}, {when: 11s, move: Gate}]}
  expect:
    - {says: Ada holds the quest, that: "holds(Ada, break_warband)", holds: ever}
    - {says: Guards wipe out the warband, that: "kills(guard, orc) == 5"}
    - {says: The quest closes and she is told why, that: "ended(Ada, done_by_others) == 1 and not holds(Ada, break_warband)"}
    - {says: She gets nothing, that: "reputation(Ada, wardens) == 0"}
