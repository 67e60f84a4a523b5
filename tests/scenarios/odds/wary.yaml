# Red asks its network and green does not. Both turn for home if they think that they would lose.
include: [../sides.yaml, odds.yaml]
map: {width: 120, height: 200}
landmarks:
  Red Home: {at: [10, 30], radius: 1}
  North: {at: [100, 30], radius: 1}
  Green Home: {at: [10, 170], radius: 1}
  South: {at: [100, 170], radius: 1}
factions: {green: {hostile_to: blue}}
tactics:
  wary:
    extends: warband
    plays: {decline: {leave: home, allow: power < 1 and gap < 14 and in_melee == 0, weight: 200}}
  farsighted: {extends: wary, network: odds}
defaults: {spawns: {spread: 2}}
scenario: {lasts: 50s, runs: 6}
