include: squad.yaml
archetypes: {captain: {abilities: [sword, rally]}}
hooks: {panic: {on: fight_began, who: soldier, when: not has_flag(panicked), do: [{set: panicked}, {morale: -0.65}]}}
scenario:
  lasts: 7s
  expect:
    - {says: A panic breaks it, that: retreating(soldier) >= 3, holds: ever, until: 2s, in_runs: 85%}
    - {says: Its captain rallies it, that: "used(captain, rally) == 1 and retreating(soldier) <= 1", holds: ever, after: 2s, until: 5s, in_runs: 80%}
