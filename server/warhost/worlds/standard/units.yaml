archetypes:
  soldier:
    abilities: [sword]
    shield: 1.4
    personalities: [steady, bold, timid, cunning, savage]
    stats: {caution: 1, curiosity: 1}
    varies: {courage: 0.04, caution: 0.3}
    voice: plain
  captain: {extends: soldier, health: 170, rank: 2, stats: {courage: 0.25}, abilities: [sword, heavy_blow, rally]}
  archer: {extends: soldier, health: 70, abilities: [bow, pinning_shot], shield: 0, role: support}
  crossbowman: {extends: archer, abilities: [crossbow]}
  javelineer: {extends: soldier, health: 90, abilities: [sword, javelin]}
  healer: {extends: soldier, health: 70, abilities: [mend, firebolt], shield: 0, role: ward, brain: healer, rank: -1}
  villager:
    health: 50
    speed: 3.8
    sight: 14
    role: support
    brain: civilian
    personalities: [nosy, grumpy, timid]
    stats: {curiosity: 0.5, temper: 0.5}
    varies: {curiosity: 0.5, temper: 0.5}
    voice: plain
  merchant: {extends: villager, health: 80, speed: 3.6, sight: 18, role: ward, traits: [traveller]}
  crier: {extends: villager, speed: 0, brain: sentinel}
  settler: {extends: villager, health: 70, speed: 4, role: ward, traits: settler}
  scout: {health: 60, speed: 6, sight: 36, brain: scout, traits: scout}
  tower: {health: 700, speed: 0, sight: 24, abilities: crossbow, role: support, brain: turret}
  storehouse: {health: 400, speed: 0, sight: 10, role: support, brain: sentinel}
  beast: {health: 55, traits: predator, speed: 5, sight: 14, hearing: 30, abilities: [bite], brain: beast, stats: {caution: 1, curiosity: 1}}
  hunting_beast: {extends: beast, speed: 6.5, abilities: [bite, pounce], brain: hunting_beast}
  grazer: {health: 60, speed: 4.5, sight: 10, role: support, brain: grazer, traits: grazer}
  herd_animal: {extends: grazer, brain: herd_animal, stats: {fondness: -1}}

  # For players. Without a class, they are adventurers.
  adventurer: {health: 300, speed: 5, abilities: [greatsword, bow, mend], traits: [traveller]}
  knight: {extends: adventurer, health: 480, shield: 1.4, abilities: [strike, taunt, shield_bash, sweep, shield_wall]}
  cleric: {extends: adventurer, health: 200, energy: 200, abilities: [smite, heal, ward, renew]}
  ranger: {extends: adventurer, health: 220, abilities: [arrow, aimed_shot, crippling_shot, volley]}
