# What the scenarios here share.
factions:
  red: {hostile_to: [blue, players]}
  blue: {allied_with: players}
archetypes:
  # It looks as dangerous as a soldier, and neither moves nor strikes.
  scarecrow: {brain: sentinel, speed: 0, abilities: sword, recovery: 0}
  zealot: {extends: soldier, brain: fearless}
  coward: {extends: soldier, brain: coward}
  adventurer: {health: 5000}
brains:
  coward: {extends: soldier, values: {retreat_chance: 1}}
defaults:
  spawns: {faction: red, respawn: never}
scenario: {runs: 20}
