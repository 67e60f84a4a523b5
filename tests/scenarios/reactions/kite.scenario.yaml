include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [62, 20]}}
archetypes:
  bowman: {extends: archer, brain: fearless}
  ogre: {extends: zealot, speed: 3, health: 150}
spawns:
  - {at: Here, units: {bowman: 1}}
  - {faction: blue, at: There, units: {ogre: 1}}
brains: {fearless: {values: {strayed: false}}}
scenario:
  lasts: 15s
  expect:
    - {says: It backs away as it shoots, that: "showing(bowman, kite) and speed(bowman) > 2", holds: ever}
    - {says: A slower enemy never lands a blow, that: health(bowman) == 1 and health(ogre) < 0.4}
