include: ../sides.yaml
map:
  grid: |
    ....~~~~......
    ..A.~~~~..m...
    ....~~~~......

    A: Island
    m: Shore
archetypes: {grunt: {health: 300}}
spawns: [{at: Shore, units: {grunt: 1}}]
scenario:
  lasts: 60s
  runs: 3
  players:
    Ada: {at: Island, class: ranged, script: [{use: grunt}]}
  expect:
    - {says: With nowhere to go it is still no free kill, that: health(grunt) > 0.3, holds: always}
