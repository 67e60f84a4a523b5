include: squad.yaml
effects: {doomed: {lasts: 1s, damage: 1000}}
hooks: {assassin: {on: fight_began, who: captain, do: {apply: doomed}}}
scenario:
  lasts: 5s
  expect:
    - {says: It stands while its captain does, that: retreating(red) <= 1, holds: always, until: 1s, in_runs: 90%}
    - {says: It breaks when he falls, that: not alive(captain) and retreating(soldier) >= 4, holds: ever, in_runs: 85%}
