include: wall.yaml
scenario:
  expect:
    - says: It does not react to an army that it has not seen
      that: "not pursuing(orcs, defend) and showing(orcs, holding) == 16"
      holds: always
      after: 5s
      until: 2m
    - {says: It does once it has, that: "pursuing(orcs, defend) or showing(orcs, fight)", holds: ever, after: 2m, in_runs: 80%}
