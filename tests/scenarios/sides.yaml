# What the scenarios here share.
factions:
  red: {hostile_to: [blue, players]}
  blue: {allied_with: players}
archetypes:
  # It looks as dangerous as a soldier, and neither moves nor strikes.
  scarecrow: {brain: sentinel, speed: 0, abilities: sword, recovery: 0, stats: {wounds: 0}}
  zealot: {extends: soldier, brain: fearless}
  coward: {extends: soldier, brain: coward}
  grunt: {extends: soldier, health: 2000, brain: classic}
  adventurer: {health: 5000}
brains:
  coward: {extends: soldier, values: {retreat_chance: 1}}
hooks:
  wounded_from_the_start: {on: spawned, when: stat(wounds) > 0, do: {health: 1 - stat(wounds)}}
defaults:
  spawns: {faction: red, spread: 0, respawn: never}
scenario: {runs: 20}
