id: greenvale
name: Greenvale
map: greenvale.tmx
include: [dragon.yaml, war.yaml]

landmarks:
  Millbrook: {safe: true}
  Old Bridge: {called: the Old Bridge}
  Reed Ford: {called: the Reed Ford}
  North Road: {called: the north road, radius: 3}
  South Road: {called: the south road, radius: 3}
  Silver River: {called: the river, radius: 3}
  West Market: {called: the West Market}
  Barrow Hills: {called: the Barrow Hills}
  Grey Peaks: {called: the Grey Peaks}
  Wolf Den: {called: the wolves' den}
  Pasture: {at: [222, 227], in_news: false}
  Stone Circle: {at: [150, 128], called: the Stone Circle}
  Fern Hollow: {at: [88, 218], called: Fern Hollow}
  Heron Bank: {at: [152, 200], called: Heron Bank}
  Bridge Picket: {at: [130, 78], in_news: false}
  Bridge Lookout: {at: [136, 88], in_news: false}
  Bridge Approach: {at: [104, 73], in_news: false}

factions:
  townsfolk: {base: Millbrook, allied_with: [players, wardens], strategy: traders}
  wardens: {base: Fort Harrow, allied_with: players, strategy: conquerors, economy: wardens, leader: marshal}
  orcs: {base: Skull Rock, hostile_to: [players, townsfolk, wardens], traits: militarist, strategy: warlords, economy: orcs, leader: orc_warlord}
  wolves: {base: Wolf Den, hostile_to: [players, townsfolk, wardens, orcs, wildlife]}
  wildlife: {called: wild beasts}

players: {start: Bridge Lookout}

archetypes:
  orc_warrior: {extends: soldier, health: 110, abilities: [axe, throwing_axe]}
  orc_berserker: {extends: orc_warrior, speed: 4.6, traits: berserker}
  orc_fanatic: {extends: soldier, health: 70, abilities: axe, brain: fearless}
  orc_chief: {extends: captain, health: 190, abilities: [axe, heavy_blow, rally, brace], brain: veteran}
  orc_warlord: {extends: orc_chief, health: 260}
  orc_shaman: {extends: healer}
  warden: {extends: soldier, abilities: spear}
  marshal: {extends: captain, health: 240}
  caravan_guard: {extends: soldier, health: 90}
  wolf: {extends: hunting_beast, stats: {fondness: 0.2}}
  cow: {extends: grazer, speed: 2.5, brain: civilian, traits: [grazer, livestock]}
  deer: {extends: herd_animal, called: deer}

spawns:
  # The orcs. These are never lost for good; the rest of their warbands are paid for, in war.yaml.
  - {faction: orcs, at: Skull Rock, called: the warlord's own band, squad: {orc_warlord: 1, orc_warrior: 5, orc_berserker: 1, orc_shaman: 1}}
  - {faction: orcs, at: Raider Hollow, called: an orc warband, squad: {orc_warrior: 6, orc_shaman: 1}}
  - {faction: orcs, at: Skull Rock, count: 24, units: {orc_warrior: 1}}
  # These throw themselves at the bridge without end, so that newcomers always find a fight.
  - {faction: orcs, at: Bridge Approach, count: 3, called: an orc raiding party, squad: {orc_fanatic: 3}, patrol: Bridge Picket, respawn: 6s, expendable: true, tactics: forlorn_hope}

  # The wardens of the fort.
  - {faction: wardens, at: Bridge Picket, called: the bridge picket, squad: {captain: 1, warden: 5, archer: 2, healer: 1}, garrison: true, respawn: 6s, expendable: true}
  - {faction: wardens, at: Fort Harrow, called: the marshal's company, squad: {marshal: 1, warden: 5, archer: 2, healer: 1}}
  - {faction: wardens, at: Fort Harrow, called: the old guard, squad: {warden: 4, crossbowman: 4}, protect: Fort Harrow, tactics: elite}
  - {faction: wardens, at: Fort Harrow, count: 12, units: {warden: 1}}
  - {faction: wardens, at: Millbrook, called: a warden patrol, squad: {warden: 5, archer: 1}, patrol: North Road}
  - {faction: wardens, at: Millbrook, called: a warden patrol, squad: {warden: 5, archer: 1}, patrol: South Road}

  # Trade, the town and the farm.
  - {faction: townsfolk, at: Millbrook, count: 5, called: a caravan, squad: {caravan_guard: 4, merchant: 2}, tactics: escort}
  - {faction: townsfolk, at: Millbrook, count: 70, units: {villager: 1}}
  - {faction: townsfolk, at: Millbrook, count: 12, units: {soldier: 1}}
  - {faction: townsfolk, at: West Market, count: 8, units: {villager: 1}}
  - {faction: townsfolk, at: West Market, called: the market watch, squad: {captain: 1, soldier: 5, archer: 2}, garrison: true}
  - {faction: townsfolk, at: Hill Farm, count: 6, units: {villager: 1}}

  # The wilds.
  - {faction: wolves, at: Wolf Den, count: 2, called: a wolf pack, squad: {wolf: 5}, habitat: hunting_ground, respawn: 2m}
  - {faction: wildlife, at: Pasture, spread: 5, units: {cow: 14}}
  - {faction: wildlife, at: Barrow Hills, count: 4, called: a herd of deer, units: {deer: 4}, habitat: pasture}
  - {faction: wildlife, at: Darkwood, count: 3, called: a herd of deer, units: {deer: 3}, habitat: pasture}

# For the studio to show.
influence: {front_line: {always: true}, deaths: {always: true}}

tactics:
  forlorn_hope:
    extends: warband
    gives_aid: false
    merge_below: 0
    plays:
      retire: null
      break_off: {allow: home_distance > 40 or running(break_off) and home_distance > 28}

givers:
  Town Crier: {faction: townsfolk, at: Millbrook, quests: [keep_clear, patrol_road, escort_caravan]}
  Fort Captain: {faction: wardens, at: Fort Harrow, voice: officer, quests: [break_warband, defend_site, scout_camp]}
  Farmer: {faction: townsfolk, at: Hill Farm, voice: rustic, hears: {within: 70}, quests: [save_livestock]}
