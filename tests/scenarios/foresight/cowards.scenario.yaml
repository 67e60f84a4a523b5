include: wary.yaml
spawns:
  - {faction: red, at: Red Home, squad: {soldier: 6}, attack: North, tactics: farsighted}
  - {faction: green, at: Green Home, squad: {soldier: 6}, attack: South, tactics: wary}
  - {faction: blue, at: North, squad: {coward: 8}}
  - {faction: blue, at: South, squad: {coward: 8}}
scenario:
  expect:
    - {says: Outnumbered it still takes the place, that: "distance(red, North) < 8", holds: ever}
    - {says: By Lanchester's law the same squad turns back, that: "showing(green, routed) == 6", holds: ever}
