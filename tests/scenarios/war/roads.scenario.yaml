include: trade.yaml
spawns:
  - {faction: wardens, at: Fort Harrow, count: 4, squad: {captain: 1, soldier: 7, archer: 3, healer: 1}, patrol: North Road, reserve: patrols}
hooks:
  # Once both roads have been raided, the envoy has one patrol sent north at each visit to the fort.
  alarm: {on: died, who: merchant, when: inside(South), do: {set: alarm, to: world}}
  a_patrol_is_sent: {on: entered, place: Fort Harrow, who: players, when: has_flag(alarm), do: {spawn: patrols}}
scenario:
  lasts: 22m
  runs: 10
  players:
    Envoy: {at: Fort Gate, script: [{every: 40s, move: Fort Harrow}, {when: 25s, every: 40s, move: Fort Gate}]}
  expect:
    - {says: The north road is the busy one, that: "inside(merchant, North) >= 6 and not inside(merchant, South)", holds: ever, until: 2m, in_runs: 80%}
    - {says: Orcs raid it, that: "sent(orcs, raid, North) and deaths_in(merchant, North)", holds: ever, then: true, until: 5m, in_runs: 80%}
    - {says: Traffic moves south, that: "inside(merchant, South) >= 6 and not inside(merchant, North)", holds: ever, then: true, until: 4m, in_runs: 80%}
    - {says: The raids do not follow at once, that: "not sent(orcs, raid, South)", holds: always, then: true, until: 15s, in_runs: 80%}
    - {says: But they follow, that: "sent(orcs, raid, South)", holds: ever, then: true, until: 6m, in_runs: 80%}
    - {says: And kill there too, that: "sent(orcs, raid, South) and deaths_in(merchant, South)", holds: ever, then: true, in_runs: 80%}
    - {says: Patrols are sent north, that: "inside(wardens, North) > 12", holds: ever, then: true, in_runs: 80%}
    - {says: Traffic comes back to it, that: "inside(merchant, North) >= 9", holds: ever, then: true, after: 2m, in_runs: 80%}
    - {says: And never loses more than one caravan there, that: "deaths_in(merchant, North) <= 3", holds: always, then: true, after: 1m, until: 7m, in_runs: 80%}
