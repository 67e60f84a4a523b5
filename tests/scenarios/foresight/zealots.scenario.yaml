include: wary.yaml
spawns:
  - {faction: red, at: Red Home, squad: {soldier: 9}, attack: North, tactics: farsighted}
  - {faction: green, at: Green Home, squad: {soldier: 9}, attack: South, tactics: wary}
  - {faction: blue, at: North, squad: {zealot: 8}}
  - {faction: blue, at: South, squad: {zealot: 8}}
scenario:
  expect:
    - {says: It knows better than to count heads, that: "showing(red, routed) == 9", holds: ever}
    - {says: It brings everyone home, that: "alive(red) == 9 and distance(red, 'Red Home') < 10"}
    - {says: By Lanchester's law the same squad is mauled, that: alive(green) <= 6, in_runs: 80%}
