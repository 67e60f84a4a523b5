include: squad.yaml
effects: {worn_down: {lasts: 20s, damage: 3}}
hooks: {losing: {on: fight_began, who: soldier, do: {apply: worn_down}}}
scenario:
  lasts: 20s
  expect:
    - {says: At first it holds, that: retreating(red) <= 1, holds: always, until: 4s, in_runs: 85%}
    - {says: "As it loses, some waver", that: "showing(red, wavering) > 0", holds: ever, in_runs: 85%}
    - {says: And some go, that: retreating(red) > 0, holds: ever, in_runs: 85%}
