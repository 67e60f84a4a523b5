# An orc stands within sight of a captain, who wants it dead.
map: {width: 120, height: 60}
landmarks: {Fort: {at: [20, 30]}, Camp: {at: [50, 30]}, Barracks: {at: [60, 30]}}
factions:
  orcs: {hostile_to: [players, wardens]}
  wardens: {allied_with: players}
givers: {Captain: {faction: wardens, at: Fort}}
archetypes:
  crier: {sight: 40}
  orc: {extends: soldier, health: 300, speed: 0, recovery: 0, brain: fearless}
  guard: {extends: soldier, health: 5000, brain: fearless}
  adventurer: {health: 5000}
quests: {break_warband: {on: home, allow: dangerous, share: 1, reputation: 7}}
spawns:
  - {faction: orcs, at: Camp, spread: 1, squad: {orc: 1}, respawn: never}
  - {faction: wardens, at: Barracks, units: {guard: 6}, reserve: guards}
scenario: {lasts: 60s, runs: 3}
