abilities:
  sword: {damage: 11}
  spear: {damage: 10, range: 2.6}
  axe: {damage: 15, cooldown: 1.4s}
  greatsword: {damage: 22, range: 2.5}
  bite: {damage: 6, range: 1.6, cooldown: 0.8s}
  throwing_axe: {damage: 10, range: 8, cooldown: 8s}
  bow: {damage: 12, range: 14, cooldown: 1.6s}
  firebolt: {damage: 14, range: 12, cooldown: 2s}
  mend: {heal: 22, range: 12, cooldown: 2.5s}

archetypes:
  soldier: {abilities: [sword]}
  captain: {extends: soldier, health: 170, rank: 2, stats: {courage: 0.25}}
  archer: {health: 70, abilities: [bow], role: support}
  healer: {health: 70, abilities: [mend, firebolt], role: ward, brain: healer, rank: -1}
  merchant: {health: 80, speed: 3.6, role: ward, brain: civilian, traits: [traveller]}
  villager: {health: 50, speed: 3.8, sight: 14, role: support, brain: civilian}
  crier: {extends: villager, brain: sentinel}
  beast: {health: 55, speed: 5, sight: 14, abilities: [bite]}
  grazer: {health: 60, speed: 4.5, sight: 10, role: support, brain: grazer, traits: grazer}
  adventurer: {health: 300, speed: 5, abilities: [greatsword, bow, mend], traits: [traveller]}
