include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [44, 20]}, Base: {at: [50, 2]}}
factions: {red: {base: Base}}
archetypes: {coward: {personalities: steady, stats: {courage: -1}}}
spawns:
  - {at: Here, units: {coward: 1}}
  - {faction: blue, at: There, units: {scarecrow: 1}}
scenario:
  lasts: 4s
  expect:
    - {says: It runs flat out, that: "showing(coward, flee) and speed(coward) > 3.9", holds: always, after: 0.4s}
    - {says: "Straight away, and not for base", that: "nearest(coward, blue) > 20 and distance(coward, Base) > 20"}
    - {says: Screaming, that: barks(coward) == 1}
