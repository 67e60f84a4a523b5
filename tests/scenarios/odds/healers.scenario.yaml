# Lanchester's law counts a healer as less than a soldier. Three of them together count for more.
include: wary.yaml
spawns:
  - {faction: red, at: Red Home, squad: {soldier: 9}, attack: North, tactics: farsighted}
  - {faction: green, at: Green Home, squad: {soldier: 9}, attack: South, tactics: wary}
  - {faction: blue, at: North, squad: {soldier: 4, healer: 4}}
  - {faction: blue, at: South, squad: {soldier: 4, healer: 4}}
scenario:
  expect:
    - {says: With a network it turns back, that: "showing(red, routed) == 9", holds: ever}
    - {says: It brings everyone home, that: "alive(red) == 9 and distance(red, 'Red Home') < 10", holds: ever, after: 30s, in_runs: 80%}
    - says: By Lanchester's law the same squad goes in and is beaten
      that: showing(green, routed) > 0 and health(green) < 0.85 and health(red) > 0.95
      holds: ever
      in_runs: 60%
