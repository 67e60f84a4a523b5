# Five units of StarCraft: Brood War as combat research models them, for `warhost duel`.
# One frame is a tick, 32 pixels are a metre, and shields count as health.
id: arena
name: Arena
map: {width: 40, height: 22}

factions:
  red: {hostile_to: blue}
  blue: {}

# Armour comes off each hit, and then the kind of weapon meets the size of the target.
abilities:
  gauss_rifle:
    damage: max(2, 6 - target_stat(armour))
    range: 5
    cooldown: 750ms
  claws:
    damage: max(2, 5 - target_stat(armour))
    range: 1.46875
    cooldown: 400ms
  psi_blades:
    damage: 2 * max(2, 8 - target_stat(armour))
    range: 1.46875
    cooldown: 1100ms
  phase_disruptor:  # explosive
    damage: >-
      max(2, floor((20 - target_stat(armour))
      * (1 - 0.5 * (target_stat(size) == 1) - 0.25 * (target_stat(size) == 2))))
    range: 5
    cooldown: 1500ms
  grenades:  # concussive
    damage: >-
      max(2, floor((20 - target_stat(armour))
      * (1 - 0.5 * (target_stat(size) == 2) - 0.75 * (target_stat(size) == 3))))
    range: 6
    cooldown: 1500ms

# `size` is 1 for small, 2 for medium and 3 for large. The locks and the penalty are in ticks, and
# `first_lock` includes the two that it takes to turn and face a target.
archetypes:
  marine:
    health: 40
    speed: 2.5
    sight: 45
    recovery: 0
    brain: gladiator
    abilities: gauss_rifle
    stats: {armour: 0, size: 1, first_lock: 10, repeat_lock: 6, move_penalty: 4}
  zergling:
    extends: marine
    health: 35
    speed: 3.43125
    abilities: claws
    stats: {first_lock: 7, repeat_lock: 5}
  zealot:
    extends: marine
    health: 160
    abilities: psi_blades
    stats: {armour: 1, first_lock: 10, repeat_lock: 7}
  dragoon:
    extends: marine
    health: 180
    speed: 3.125
    abilities: phase_disruptor
    stats: {armour: 1, size: 3, first_lock: 9, repeat_lock: 3}
  vulture:
    extends: marine
    health: 80
    speed: 4
    abilities: grenades
    stats: {size: 2, first_lock: 3, repeat_lock: 1}

brains:
  gladiator:
    targets: {weight: 1 / (1 + target_distance)}
    actions:
      fight: {do: attack, allow: has_target, weight: 1}
      wander: {do: wander, radius: 5, weight: 0.1}

spawns:
  - {faction: red, at: anywhere, units: {dragoon: 4, zealot: 4}, respawn: 10s}
  - {faction: blue, at: anywhere, units: {marine: 8, zergling: 8, vulture: 4}, respawn: 10s}
