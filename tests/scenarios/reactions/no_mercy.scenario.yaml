include: surrender.scenario.yaml
archetypes: {zealot: {personalities: savage, traits: militarist}}
scenario:
  expect:
    - {says: It gives up, that: "showing(coward, surrender)", holds: ever}
    - {says: "Struck all the same, it fights for its life", that: "showing(coward, cornered) and health(zealot) < 1"}
