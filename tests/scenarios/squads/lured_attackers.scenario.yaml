# A string of baits, each in sight of the one before, that leads far from the post.
include: ../sides.yaml
map: {width: 200, height: 40}
landmarks:
  Post: {at: [20, 20]}
  Bait 1: {at: [34, 20]}
  Bait 2: {at: [48, 20]}
  Bait 3: {at: [62, 20]}
  Bait 4: {at: [76, 20]}
  Bait 5: {at: [90, 20]}
  Bait 6: {at: [104, 20]}
  Bait 7: {at: [118, 20]}
  Bait 8: {at: [132, 20]}
  Bait 9: {at: [146, 20]}
archetypes: {bait: {extends: scarecrow, health: 60}}
spawns:
  - {faction: blue, at: Bait 1, units: {bait: 1}}
  - {faction: blue, at: Bait 2, units: {bait: 1}}
  - {faction: blue, at: Bait 3, units: {bait: 1}}
  - {faction: blue, at: Bait 4, units: {bait: 1}}
  - {faction: blue, at: Bait 5, units: {bait: 1}}
  - {faction: blue, at: Bait 6, units: {bait: 1}}
  - {faction: blue, at: Bait 7, units: {bait: 1}}
  - {faction: blue, at: Bait 8, units: {bait: 1}}
  - {faction: blue, at: Bait 9, units: {bait: 1}}
  - {at: Post, spread: 2, squad: {zealot: 5}, attack: Post}
scenario:
  lasts: 2m
  runs: 4
  expect:
    - {says: They follow further than a guard would, that: "distance(zealot, Post) > 50", holds: ever}
    - {says: But not for ever, that: "distance(zealot, Post) < 90", holds: always}
    - {says: And they go back, that: "distance(zealot, Post) < 8"}
