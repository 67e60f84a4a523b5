include: [vale.yaml, ../../../server/warhost/worlds/greenvale/dragon.yaml]
landmarks:
  Pasture: {at: [222, 227]}
  Ledge: {at: [229, 38]}
factions: {wildlife: {}}
archetypes:
  cow: {extends: grazer, speed: 2.5, brain: civilian}
  deer: {extends: herd_animal}
spawns:
  - {faction: wildlife, at: Pasture, spread: 5, units: {cow: 14}}
  - {faction: wildlife, at: Darkwood, count: 3, units: {deer: 3}, habitat: pasture}
scenario: {lasts: 10m}
