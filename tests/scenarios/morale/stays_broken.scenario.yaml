include: rallies.scenario.yaml
archetypes: {captain: {abilities: sword}}
scenario:
  expect:
    - {says: With no rally it is still running, that: retreating(soldier) >= 3, holds: always, after: 2s, until: 4s, in_runs: 80%}
