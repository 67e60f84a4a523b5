include: lair.yaml
archetypes: {knight: {health: 1000000}}
scenario:
  lasts: 185s
  runs: 1
  players:
    Tank: {at: High Cave, class: tank, script: [{use: dragon}]}
  expect:
    - {that: "not under(dragon, enraged)", holds: always, until: 180s}
    - {says: After three minutes it is enraged, that: "under(dragon, enraged)"}
