include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [66, 20]}, Camp: {at: [33, 20]}}
archetypes:
  picket: {extends: soldier, traits: sentry, personalities: steady}
  friend: {extends: picket}
  scarecrow: {health: 1000, abilities: feint}
abilities: {feint: {damage: 1}}
brains: {soldier: {values: {retreat_chance: 0}}}
spawns:
  - {at: Here, units: {picket: 1}}
  - {at: Camp, spread: 1, units: {friend: 1}}
  - {faction: blue, at: There, spread: 1, units: {scarecrow: 5}}
scenario:
  lasts: 14s
  expect:
    - {says: "Outnumbered, it stands and shouts", that: "showing(picket, call_for_help) and barks(picket)", holds: ever, until: 1s}
    - {says: A friend who saw nothing comes, that: "nearest(friend, blue) < 3"}
    - {says: It attacks when the friend does, that: "nearest(picket, blue) < 3"}
