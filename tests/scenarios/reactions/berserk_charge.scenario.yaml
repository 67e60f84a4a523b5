include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [66, 20]}}
archetypes: {berserker: {extends: zealot, traits: berserker}}
spawns:
  - {at: Here, units: {berserker: 1}}
  - {faction: blue, at: There, spread: 1, units: {scarecrow: 3}}
scenario:
  lasts: 6s
  expect:
    - says: It runs at three, faster than it otherwise can
      that: showing(berserker, berserk) and under(berserker, frenzy) and speed(berserker) > 5
      holds: always
      after: 0.5s
      until: 2s
    - {says: The frenzy ends with the charge, that: "showing(berserker, fight) and not under(berserker, frenzy)"}
