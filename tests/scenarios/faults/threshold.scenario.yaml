include: ../sides.yaml
map: {width: 40, height: 40}
landmarks: {Here: {at: [20, 20]}, There: {at: [28, 20]}}
brains:
  # Its chance of retreat crosses its nerve at random, once a second.
  teetering: {extends: soldier, values: {retreat_chance: nerve * (0.9 + 0.2 * impulse)}}
  # And this one's swings far to either side.
  swinging: {extends: soldier, values: {retreat_chance: nerve * 2 * impulse}}
archetypes:
  teetering: {extends: soldier, speed: 0, brain: teetering}
  swinging: {extends: soldier, speed: 0, brain: swinging}
spawns:
  - {at: Here, spread: 2, units: {teetering: 3, swinging: 3}}
  - {faction: blue, at: There, units: {scarecrow: 1}}
scenario:
  lasts: 30s
  expect:
    - {says: At its threshold it changes stance a few times at most, that: 1 <= stance_changes(teetering) <= 3}
    - {says: Even wild swings leave each stance some seconds, that: 2 <= stance_changes(swinging) <= 10}
