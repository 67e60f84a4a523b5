# The dragon of the High Cave: a fight for a party of five.
abilities:
  claw: {damage: 34 + 12 * luck, range: 3.5, cooldown: 1.5s}
  # Each of the next three is marked on the ground while it is cast.
  breath: {special: true, damage: 70, range: 10, cast: 2s, cooldown: 12s, area: {radius: 12, around: self, arc: 70}, applies: burning}
  tail_sweep: {special: true, damage: 30, range: 5, cast: 1.2s, cooldown: 14s, area: {radius: 5, around: self}, applies: stunned}
  fireball: {special: true, damage: 65, range: 25, cast: 1s, cooldown: 7s, projectile: 10, area: {radius: 3.5}, applies: burning}
  roar: {special: true, range: 25, cast: 1s, cooldown: 20s, area: {radius: 25, around: self}, applies: slowed}
  # Unless it is interrupted.
  mend_scales: {aim: self, heal: 0.08 * max_health, cast: 3s, cooldown: 25s}
  enrage: {aim: self, cooldown: 10m, applies: enraged}

archetypes:
  dragon:
    health: 7000
    speed: 5
    sight: 25
    recovery: 0
    brain: dragon
    traits: predator
    abilities: [claw, breath, tail_sweep, fireball, roar, mend_scales, enrage]
    immune_to: [stunned, slowed, dazed]
  whelp: {health: 70, speed: 5.5, sight: 25, abilities: bite, brain: whelp}

brains:
  dragon:
    extends: classic
    values:
      aggro_radius: 14
      leash: 30
      # At its den it fights to the last. Anywhere else it leaves as soon as its home has moved on.
      leashed: >-
        not has_target or home_distance > leash and (hurt_time > 10 or not inside('Grey Peaks'))
        or (doing(stare) or doing(take_cover)) and action_time > 5
      fireball_due: ready(fireball) and not in_phase(proud)
      # Its fireballs are for those who stand at the back.
      grudge: target_threat + 1e6 * (fireball_due and not in_melee)
    phases:
      proud: {until: health < 0.7}
      brooding: {until: health < 0.35}
      desperate: {}
    actions:
      special: null
      enrage: {do: stand, ability: enrage, allow: fight_time > 180 and ready(enrage), weight: 90}
      mend_scales: {do: stand, ability: mend_scales, allow: in_phase(brooding) and phase_time > 8 and ready(mend_scales), weight: 36}
      rampage:
        allow: in_phase(desperate) and has_target and ready(roar)
        weight: 38
        steps:
          - {do: stand, ability: roar, lasts: 2s}
          - {do: attack, ability: tail_sweep, lasts: 3s}
          - {do: attack, ability: breath, lasts: 3s}
          - {do: stand, lasts: 3s, shows: spent}
      fireball: {do: attack, ability: fireball, allow: has_target and fireball_due, weight: 34}
      breathe: {do: attack, ability: breath, allow: has_target and fight_time > 5 and ready(breath) and not in_phase(desperate), weight: 32}

  # They go for whoever keeps the party alive.
  whelp:
    extends: fearless
    values: {strayed: false}
    targets: {weight: 0.1 + 0.3 * closest + valuable + hated}

factions:
  brood: {hostile_to: [players, wildlife], called: dragon's brood}

spawns:
  - {faction: brood, at: High Cave, spread: 0, called: the dragon, units: {dragon: 1}, respawn: 10m, habitat: lair}
  - {faction: brood, at: High Cave, count: 2, spread: 4, units: {whelp: 4}, reserve: whelps}

hooks:
  dragon_wakes:
    on: fight_began
    who: dragon
    do: {say: "You have climbed a long way to die, {{ target }}."}
  dragon_broods:
    on: phase
    phase: brooding
    do: [{say: "Wake, little ones. Supper has come to us."}, {spawn: whelps, here: true}]
  dragon_despairs:
    on: phase
    phase: desperate
    do: [{say: I will bring the mountain down on you!}, {spawn: whelps, here: true}]
  dragon_enrages:
    on: used
    ability: enrage
    do: {say: Enough of this game.}
  dragon_resets:
    on: reset
    who: dragon
    do: {dismiss: whelps}
  dragon_slain:
    on: died
    who: dragon
    do:
      - {dismiss: whelps}
      - {news: "{{ target }} has slain the dragon {{ where }}!"}
