# What the orcs and the wardens fight over, and what they can raise.
sites:
  Skull Rock: {yields: {gold: 120, timber: 25}}
  Fort Harrow: {yields: {gold: 60, timber: 15}}
  West Market: {owner: townsfolk, can_fall: false}
  Raider Hollow: {owner: orcs, worth: 2, yields: {gold: 25, timber: 15}}
  Fern Hollow: {yields: {gold: 15, timber: 25}}
  Heron Bank: {yields: {gold: 25, timber: 10}}
  Stone Circle: {worth: 2, yields: {gold: 25, timber: 15}}

archetypes:
  orc_scout: {extends: scout}
  orc_settler: {extends: settler}
  orc_spearthrower: {extends: javelineer}

economies:
  orcs:
    extends: outposts
    recruits:
      warband:
        called: an orc warband
        squad: {orc_chief: 1, orc_warrior: 5, orc_berserker: 1, orc_shaman: 1}
        most: 4
        start: 3
        cost: {gold: 120}
        takes: 30s
        weight: 3
      spearthrowers:
        called: a band of orc spearthrowers
        squad: {orc_spearthrower: 6, orc_shaman: 1}
        needs: smithing
        most: 2
        cost: {gold: 100, timber: 20}
        takes: 30s
        weight: 0.5 + 8 * enemy_shooters
      scouts: {called: an orc scout, squad: {orc_scout: 1}, tactics: scouts, most: 2, start: 2, cost: {gold: 15}, takes: 10s, weight: 2}
      settlers:
        called: a train of orc settlers
        squad: {orc_settler: 3, orc_warrior: 3}
        tactics: escort
        cost: {gold: 60, timber: 60}
        takes: 20s
        allow: wanted(settlers)

  wardens:
    extends: outposts
    recruits:
      company:
        called: a company from the fort
        squad: {captain: 1, warden: 5, archer: 2, healer: 1}
        most: 4
        start: 2
        cost: {gold: 120}
        takes: 30s
        weight: 3
      crossbows:
        called: a company of crossbowmen
        squad: {warden: 4, crossbowman: 4}
        needs: smithing
        most: 2
        cost: {gold: 100, timber: 20}
        takes: 30s
        weight: 0.5 + 2 * (1 - enemy_shooters)
      scouts: {called: a warden scout, squad: {scout: 1}, tactics: scouts, most: 2, start: 1, cost: {gold: 15}, takes: 10s, weight: 2}
      settlers:
        called: a train of settlers
        squad: {settler: 3, warden: 3}
        tactics: escort
        cost: {gold: 60, timber: 60}
        takes: 20s
        allow: wanted(settlers)
