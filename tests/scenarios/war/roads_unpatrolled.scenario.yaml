# The control for `roads`: with no patrols, the north road does not stay open.
include: trade.yaml
scenario:
  lasts: 22m
  expect:
    - {says: The raids follow the traffic south, that: "sent(orcs, raid, South) and deaths_in(merchant, South)", holds: ever, in_runs: 80%}
    - {says: Traffic tries the north road again, that: "inside(merchant, North) >= 9", holds: ever, then: true, in_runs: 80%}
    - {says: And loses more than a caravan there, that: "deaths_in(merchant, North) > 3", holds: ever, then: true, in_runs: 80%}
