include: ../sides.yaml
map: {width: 160, height: 60}
landmarks: {Town: {at: [10, 30]}, Market: {at: [150, 30]}, Bushes: {at: [80, 20]}}
factions: {traders: {allied_with: red, hostile_to: blue}}
archetypes: {wolf: {extends: beast, brain: hungry}}
brains: {hungry: {extends: fearless, targets: {weight: 0.01 + (target_dps == 0)}}}
spawns:
  - {faction: traders, at: Town, squad: {merchant: 1}, hold: Market}
  - {at: Town, spread: 3, squad: {soldier: 5}, escort: merchant, tactics: escort}
  - {faction: blue, at: Bushes, spread: 1, units: {wolf: 3}}
scenario:
  lasts: 130s
  runs: 8
  expect:
    - {says: They keep with the merchant, that: "nearest(soldier, merchant) < 8", holds: always, until: 18s}
    - {says: They stand between him and the wolves, that: "showing(soldier, guarding) >= 2", holds: ever}
    - {says: And bring him to market, that: "inside(merchant, Market) and nearest(soldier, merchant) < 6", in_runs: 75%}
