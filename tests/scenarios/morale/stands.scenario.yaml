include: squad.yaml
scenario:
  lasts: 10s
  expect:
    - {says: A fresh and led squad at even odds stands, that: retreating(red) == 0, holds: always, in_runs: 75%}
    - {says: And one leaver starts no rout, that: retreating(red) <= 2, holds: always, in_runs: 95%}
