include: wall.yaml
factions: {orcs: {cheats: {sight: true}}}
scenario:
  expect:
    - {says: One that cheats reacts to the same army unseen, that: "pursuing(orcs, defend)", holds: ever, until: 20s, in_runs: 80%}
