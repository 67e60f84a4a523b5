# A band is raised again and again against a knight whom a healer keeps whole. Its rules say to
# fight the nearest, which gains it nothing.
include: ../sides.yaml
map: {width: 60, height: 30}
landmarks: {Camp: {at: [40, 15]}, Road: {at: [30, 15]}, Rear: {at: [22, 15]}}
players: {respawn: 6s}
abilities: {strike: {damage: 30}, heal: {heal: 100}}
archetypes:
  bandit: {abilities: sword, health: 60, stats: {courage: 2}, recovery: 1}
  cleric: {health: 30, energy_regen: 50}
  knight: {health: 110, shield: 0, speed: 0}
brains: {soldier: {values: {retreat_chance: 0}}}
tactics:
  novices:
    extends: adaptive
    plays: {battle_line: null, flank: null, pincer: null, raid: null, pull_back: null, retire: null}
spawns: [{at: Camp, spread: 2, squad: {bandit: 4}, tactics: novices, respawn: 6s}]
scenario:
  lasts: 4m
  runs: 4
  players:
    Ada: {at: Road, class: tank, script: [{when: 0s, every: 1s, use: bandit}]}
    Bo: {at: Rear, class: healer, script: [{when: 0s, every: 1s, use: Ada}]}
  expect:
    - {that: "targeting(bandit, Bo) < 2", holds: always, until: 8s, says: At first they do as their rules say}
    - {that: "advised(bandit, dive) > 0 and targeting(bandit, Bo) >= 2", holds: ever, says: They learn to go for the healer}
    - {that: "advised(bandit, engage) == 0", holds: always, after: 3m, says: They do not unlearn it}
