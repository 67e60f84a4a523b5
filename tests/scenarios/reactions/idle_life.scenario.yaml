include: ../sides.yaml
map: {width: 100, height: 40}
landmarks: {Post: {at: [10, 10], radius: 1}, Yard: {at: [15, 28]}, Bed: {at: [90, 35]}, Gate: {at: [40, 10]}, Tower: {at: [80, 10]}}
archetypes:
  sentry: {extends: soldier, traits: sentry}
  idler: {extends: soldier}
  invalid: {extends: soldier, stats: {wounds: 0.9}}
  walker: {extends: soldier}
spawns:
  - {at: Post, units: {sentry: 1}}
  - {at: Yard, units: {idler: 1}}
  - {at: Bed, units: {invalid: 1}}
  - {at: Gate, squad: {walker: 1}, patrol: [Gate, Tower]}
scenario:
  lasts: 35s
  runs: 10
  expect:
    - {says: A sentry guards its post, that: "showing(sentry, guard) and inside(sentry, Post)", holds: always, after: 0.4s}
    - {says: An idler wanders, that: "showing(idler, stroll) and distance(idler, Yard) > 3", holds: ever}
    - {says: Near home, that: "distance(idler, Yard) < 13", holds: always}
    - {says: The wounded rest, that: "showing(invalid, rest) and speed(invalid) == 0", holds: always, after: 0.4s, until: 15s}
    - {says: Until they are well, that: "showing(invalid, stroll) and health(invalid) >= 0.8", holds: ever}
    - {says: A patrol walks there, that: "inside(walker, Tower)", holds: ever, until: 18s}
    - {says: And back, that: "inside(walker, Gate)", holds: ever, after: 18s}
