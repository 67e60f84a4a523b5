include: ../sides.yaml
map: {width: 100, height: 60}
landmarks: {West: {at: [30, 30]}, East: {at: [60, 30]}}
brains:
  hunter: {extends: fearless, targets: {weight: 0.1 + target_healing}}
archetypes:
  hunter: {extends: soldier, brain: hunter}
spawns:
  - {at: West, squad: {soldier: 4, healer: 1}}
  - {faction: blue, at: East, squad: {hunter: 4}, patrol: West}
scenario:
  lasts: 30s
  expect:
    - {says: Guards take up posts, that: "showing(soldier, guarding) >= 2", holds: ever}
    - {says: The healer outlives those who go for it, that: lifetime(healer) > lifetime(hunter), in_runs: 80%}
