# The benchmark's workload: two factions in groups of 8, one NPC to 100 square metres.
# Any size: warhost sim skirmish --set npcs=50000
id: skirmish
name: Skirmish
params:
  npcs: 10000
  side: max(10, floor(sqrt(npcs * 100)))
  groups: ceil(npcs / 8)
map: {width: $(side), height: $(side)}

factions:
  red: {hostile_to: blue}
  blue: {}

abilities:
  melee: {damage: 0.5, range: 2, cooldown: 50ms}  # 10 a second
archetypes:
  skirmisher: {health: 100, speed: 4, sight: 15, recovery: 0, abilities: melee, brain: skirmisher}
  observer: {speed: 4}
physics: {spacing: 1, push: 2, from_behind: 1, from_behind_applies: null, barred_pace: 1, corpses_last: 10s}
players: {archetype: observer}

brains:
  skirmisher:
    think: 200ms
    nerve_lasts: 0s  # drawn afresh at each decision
    targets:
      weight: 2 * (1 - target_distance / 15) + (1 - target_health) + target_dps / 10
    actions:
      flee:
        do: flee
        retreats: true
        allow: has_target and nerve < retreat(ally_strength / enemy_strength)
        weight: 1
      fight: {do: attack, allow: target_distance <= 2, weight: 0.6}
      advance: {do: attack, allow: has_target, weight: 0.5}
      wander: {do: wander, radius: 10, weight: 0.1}

defaults:
  spawns: {at: anywhere, units: {skirmisher: 8}, spread: 3, respawn: 10s}
spawns:
  - {faction: red, count: $(ceil(groups / 2))}
  - {faction: blue, count: $(floor(groups / 2))}
