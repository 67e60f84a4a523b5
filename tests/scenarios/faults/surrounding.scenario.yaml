include: ../sides.yaml
map: {width: 60, height: 30}
landmarks: {Den: {at: [8, 15]}, Start: {at: [20, 15]}, Stand: {at: [30, 15], radius: 1}}
spawns: [{at: Den, spread: 2, units: {zealot: 5}}]
scenario:
  lasts: 12s
  players:
    Ada: {at: Start, script: [{move: Stand}]}
  expect:
    - says: Five chasers end up on spots of their own, all in reach
      that: spacing(zealot) > 0.6 and farthest(zealot, Ada) <= 2.1
      holds: always
      after: 9s
    - {says: The player is not shoved away, that: "inside(Ada, Stand)"}
