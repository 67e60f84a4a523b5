economies:
  # Buildings, research and policies, paid for in gold and timber. Extend it with your recruits.
  outposts:
    start: {gold: 150, timber: 50}
    stores: 1000
    buildings:
      tower:
        unit: tower
        most: 4
        cost: {gold: 30, timber: 100}
        takes: 30s
        allow: built(tower) < 1 + knows(masonry)
        weight: 1 + can_fall + defeats
        within: 45
        where:
          allow: enemy_power == 0 and ally_influence(losses) < 2 and (chokepoint_distance < 14 or camp_distance < 14)
          weight: 1 / (5 + chokepoint_distance) / (20 + enemy_site_distance)
      storehouse:
        unit: storehouse
        most: 3
        cost: {timber: 80}
        takes: 30s
        yields: {gold: 10}
        allow: built(storehouse) == 0
        within: 30
        where:
          allow: enemy_power == 0
          weight: (1 + 4 * in_dead_end) * min(enemy_site_distance, 300) / (20 + camp_distance)
    research:
      smithing: {cost: {gold: 120, timber: 40}, takes: 1m, weight: 2}
      masonry: {cost: {timber: 120}, takes: 1m, weight: 1 + 2 * has_temperament(wary)}
      coinage: {needs: smithing, cost: {gold: 150, timber: 80}, takes: 2m, income: {gold: 1.2}}
    policies:
      plough: {income: {timber: 1.3}, weight: 1 + has_temperament(thrifty)}
      war_tax: {needs: coinage, income: {gold: 1.25, timber: 0.6}, weight: 3 * (enemy_army_power > army_power)}
