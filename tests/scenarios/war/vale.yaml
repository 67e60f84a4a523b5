# Greenvale's map, with nobody on it.
map: ../../../server/warhost/worlds/greenvale/greenvale.tmx
landmarks:
  North: {area: [[40, 50], [170, 50], [170, 112], [40, 112]], in_news: false}
  South: {area: [[30, 140], [170, 140], [170, 215], [30, 215]], in_news: false}
players: {start: Millbrook}
archetypes:
  orc: {extends: soldier, health: 110, abilities: [axe, throwing_axe]}
scenario: {runs: 2}
