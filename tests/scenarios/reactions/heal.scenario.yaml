include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Here: {at: [50, 20]}, There: {at: [54, 20]}}
archetypes:
  scratched: {extends: scarecrow, health: 10000, stats: {wounds: 0.15}}
  dying: {extends: scarecrow, health: 10000, stats: {wounds: 0.6}}
spawns: [{at: Here, spread: 2, units: {healer: 6}}, {at: There, units: {scratched: 1, dying: 1}}]
scenario:
  lasts: 8s
  expect:
    - says: One healer tends a scratch, and three a grave wound
      that: targeting(healer, scratched) == 1 and targeting(healer, dying) == 3 and showing(healer, heal) == 4
      holds: always
      after: 4s
    - {that: health(dying) > 0.41}
