include: ../sides.yaml
map: {width: 90, height: 30}
landmarks: {Start: {at: [6, 15]}, One: {at: [18, 15]}, Two: {at: [27, 15]}, Three: {at: [36, 15]}}
archetypes:
  first: {extends: grunt}
  second: {extends: first}
  third: {extends: first}
spawns:
  - {at: One, units: {first: 1}}
  - {at: Two, units: {second: 1}}
  - {at: Three, units: {third: 1}}
scenario:
  lasts: 15s
  players:
    Ada: {at: Start, script: [{use: first, ability: bow}]}
  expect:
    - {says: The call takes a moment, that: "not targeting(second, Ada)", holds: always, until: 1.4s}
    - {says: The second camp answers, that: "targeting(second, Ada)", holds: ever, until: 3s}
    - {says: The third stays idle, that: "showing(third, guard)", holds: always, after: 1s}
