include: ../sides.yaml
map:
  grid: |
    ##################
    .......A......c..#
    ##################

    A: Mouth
    c: End
spawns: [{at: End, spread: 0, units: {coward: 1}}]
scenario:
  lasts: 8s
  players:
    Ada: {at: Mouth, script: [{use: coward, ability: greatsword}]}
  expect:
    - {says: It runs at first, that: retreating(coward) == 1, holds: ever, until: 1s}
    - {says: "Cornered, it fights", that: health(Ada) < 1}
