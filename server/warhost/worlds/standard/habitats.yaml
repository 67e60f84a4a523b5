# A stat of `fondness` above 0 draws a kind to players, and below 0 drives it from them.
habitats:
  # Toward grass that is not yet eaten, and away from whatever hunts.
  pasture:
    values:
      company: 3 * stat(fondness) * min(influence(visitors), 1)
      settled: straggling < 20 or stay_time > 90
    allow: is_current or settled
    weight: exp(company) * (0.2 + influence(food)) / (1 + 0.15 * influence(grazing)) / (1 + influence(predators) + influence(deaths))
    modifiers: [{when: is_current, factor: 1.3}]

  # After prey, and away from where its own have died.
  hunting_ground:
    extends: pasture
    reach: 60
    weight: exp(company) * (0.3 + influence(grazing)) / (1 + ally_influence(losses)) / (1 + origin_distance / 150)
    modifiers: [{when: is_current, factor: 1.3}, {when: in_fight and is_current, factor: 100}]

  # It keeps to its den until hunters make that unbearable, and goes back when they have gone.
  lair:
    think: 10s
    reach: 400
    range: 300
    values:
      peace: 1 / (1 + (2 * influence(hunters) + influence(fallen_hunters) / 5) ** 2)
      comfort: 10 if origin_distance == 0 else min(0.2 + 0.3 * influence(grazing), 3)
      # Away from its den, it does not think a place worth its blood.
      driven: in_fight and health < 0.85 and strayed > 30 and stay_time > 30
    allow: distance > 70 if driven else is_current or stay_time > 120
    weight: comfort * peace / (1 + enemy_influence(threat) / 100 * (not is_current))
    modifiers: [{when: is_current, add: 0.5 * peace}, {when: is_current, factor: 2}]
