abilities:
  sword: {damage: 11}
  spear: {damage: 10, range: 2.6}
  axe: {damage: 15, cooldown: 1.4s}
  greatsword: {damage: 22, range: 2.5}
  bite: {damage: 6, range: 1.6, cooldown: 0.8s}
  pounce: {damage: 8, range: 4, cooldown: 5s, applies: slowed}
  throwing_axe: {damage: 10, range: 8, cooldown: 8s}
  bow: {damage: 12, range: 14, cooldown: 1.6s}
  crossbow: {damage: 20, range: 13, cooldown: 2.4s}
  firebolt: {damage: 14, range: 12, cooldown: 2s}
  mend: {heal: 22, range: 12, cooldown: 2.5s}
  heavy_blow: {special: true, damage: 22 + 12 * luck, cast: 0.8s, range: 2.5, cooldown: 15s, applies: dazed}
  pinning_shot: {special: true, damage: 7, range: 16, cooldown: 3s, applies: pinned}
  javelin: {special: true, damage: 6, range: 16, cast: 0.4s, cooldown: 2.5s, applies: pinned}
  rally: {aim: self, cast: 0.8s, cooldown: 25s, area: {radius: 25}, applies: rallied}

  # The tank's.
  strike: {damage: 12 + 6 * luck, range: 2.5, threat: 4}
  taunt: {quick: true, taunts: 3s, range: 15, cooldown: 6s}
  shield_bash: {quick: true, damage: 8, range: 2.5, cooldown: 10s, cost: 20, interrupts: true, applies: stunned}
  sweep: {special: true, damage: 10, range: 3, cooldown: 5s, cost: 25, threat: 5, area: {radius: 4, around: self}}
  shield_wall: {quick: true, aim: self, cooldown: 30s, cost: 30, applies: fortified}

  # The healer's.
  smite: {damage: 10 + 4 * luck, range: 14, cooldown: 1.5s, projectile: 25}
  heal: {heal: 55 + 10 * luck, range: 18, cast: 1.2s, pushback: 0.4s, cooldown: 0.3s, cost: 12}
  ward: {special: true, aim: ally, range: 18, cooldown: 12s, cost: 20, applies: shielded}
  renew: {special: true, aim: ally, range: 18, cooldown: 4s, cost: 15, applies: renewed}

  # The ranger's.
  arrow: {damage: 22 + 8 * luck, range: 18, cooldown: 1.2s, projectile: 40}
  aimed_shot: {special: true, damage: 60 + 30 * (target_health < 0.3), range: 22, cast: 1.5s, cooldown: 8s, cost: 30, projectile: 50}
  crippling_shot: {special: true, damage: 8, range: 18, cooldown: 8s, cost: 20, projectile: 40, applies: [slowed, bleeding]}
  volley: {special: true, damage: 24, range: 20, cast: 1s, cooldown: 12s, cost: 40, projectile: 20, area: {radius: 4}}

effects:
  stunned: {lasts: 2s, stun: true}
  dazed: {lasts: 2s, speed: 0.6}
  pinned: {lasts: 3s, speed: 0.6, damage_dealt: 0.6}
  slowed: {lasts: 4s, speed: 0.5}
  bleeding: {lasts: 6s, damage: 3}
  burning: {lasts: 4s, damage: 8}
  shielded: {lasts: 10s, shield: 80}
  renewed: {lasts: 8s, heal: 8}
  fortified: {lasts: 6s, damage_taken: 0.5}
  frenzy: {speed: 1.4, damage_taken: 1.25}
  enraged: {lasts: 10m, damage_dealt: 3, speed: 1.25}
  evading: {speed: 1.5, immune: true}
  # Only brains feel these.
  outflanked: {lasts: 3s}
  rallied: {lasts: 12s}
  humbled: {lasts: 1m}
