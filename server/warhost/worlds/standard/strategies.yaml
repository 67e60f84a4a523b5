strategies:
  # Raid where traffic is high and defence is weak, at a chokepoint by choice. Regroup when mauled.
  raiders:
    watches: [traffic]
    values:
      boldness: 1.5 if has_trait(militarist) else 1
      weakness: 1 / (1 + (enemy_influence(strength) / (boldness * strength)) ** 2)
      mauled: routed or condition < (0.9 if pursuing(regroup) else 0.5)
      # It stays on a site it was sent to lately, so that it is not forever on the march.
      committed: pursuing(raid) and (engaged or goal_time < 40 or not arrived and goal_time < 120)
    goals:
      regroup: {do: withdraw, allow: is_home and mauled, weight: 1000}
      raid:
        do: ambush  # at a chokepoint, if the site has one near; or else in the open
        allow: not is_home and (is_current or not committed)
        weight: sqrt(enemy_influence(traffic)) * weakness
        modifiers:
          - {factor: 1 / (1 + distance / 150)}
          - {factor: 1 / (1 + squads_there ** 2)}
          - {when: chokepoint_distance < 16, factor: 1.3}
          - {when: is_current, factor: 1.4}
          - {when: is_current and committed, add: 1}
      camp: {do: hold, allow: is_home, weight: 0.001}

  # Hold the base, and march to where friends have been dying.
  defenders:
    watches: [deaths]
    values:
      mauled: routed or condition < (0.9 if pursuing(regroup) else 0.5)
    goals:
      regroup: {do: withdraw, allow: is_home and mauled, weight: 1000}
      relieve:
        do: hold
        allow: not is_home and home_distance < 160
        weight: ally_influence(deaths)
        modifiers:
          - {when: influence(front_line) > 0, factor: 1.5}
          - {factor: 1 / (1 + distance / 100)}
          - {factor: 1 / (1 + 2 * squads_there ** 2)}
          - {when: is_current, factor: 2}
          - {when: is_current and engaged, add: 10}
      camp: {do: hold, allow: is_home, weight: 0.6}
