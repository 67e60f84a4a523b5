# Four hunters, too weak to slay it, who come back after every wipe.
include: farm.yaml
players: {respawn: 45s}
scenario:
  runs: 5
  players:
    Ada: &hunter {at: Ledge, script: [{every: 5s, move: High Cave}, {when: 0.5s, every: 5s, use: dragon}]}
    Bo: *hunter
    Cy: *hunter
    Di: *hunter
  expect:
    - {says: One hunt does not move it, that: "inside(dragon, 'Grey Peaks') ", holds: always, until: 90s, in_runs: 80%}
    - {says: Hunted on and on it leaves for the hills, that: "inside(dragon, 'Barrow Hills')", holds: ever, in_runs: 80%}
    - {says: And eats the cows, that: "kills(dragon, cow) >= 3", holds: ever, then: true, until: 2m, in_runs: 80%}
