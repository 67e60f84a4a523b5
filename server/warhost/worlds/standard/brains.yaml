brains:
  # The retreat curve and nothing else: it fights whoever is nearest until its nerve fails.
  bare_curve:
    values:
      odds: allies / enemies
      in_base: base_distance == 0
      near_base: base_distance < 25
      curve: >-
        retreat(odds, max_pct=0.5, k=8) if in_base
        else retreat(odds, max_pct=0.75, k=6) if near_base
        else retreat(odds, max_pct=1, k=4)
      retreat_chance: curve
      broken: enemies > 0 and nerve < retreat_chance
    targets:
      weight: 1 / (1 + target_distance)
    actions:
      flee: {do: flee, retreats: true, allow: broken, weight: 100}
      fight: {do: attack, allow: has_target, weight: 10}
      idle: {do: stand, weight: 0.1}

  soldier:
    extends: bare_curve
    values:
      # Threat: the strength still fighting on each side. It always counts itself.
      threat_ratio: >-
        (ally_strength - fleeing_ally_strength + (strength if retreating else 0))
        / (enemy_strength - fleeing_enemy_strength)
      # Morale: 1 is steady and 0 is terrified.
      led: linear(leader_distance, 30, 10) if in_squad else 0.5
      morale: clamp(0.65 * health + 0.3 * led + stat(courage) + 0.25 * has_trait(berserker))
      # Morale colours how the odds look, and the curve does the rest.
      odds: threat_ratio * points(morale, (0.1, 0.3), (0.6, 1), (1, 2.6))
      # Once running it keeps on a while, or it would turn back as soon as the enemy is out of sight.
      shaken: broken or (retreating and (calm_time < 3 and enemies == 0 or action_time < 3))
      cornered: no_way and has_target and target_distance < 3
      # Each threshold below is looser for keeping on than for starting, or the NPC would dither.
      attacking: doing(fight) or doing(charge)
      strayed: (leader_distance if in_squad else home_distance) > (35 if attacking else 22)
      provoked: target_hit_me and hurt_time < 4
      escaping: >-
        target_retreating
        and (not attacking or target_distance > reach + 3 or doing(charge) and action_time > 3)
      beset: provoked and target_distance < 3 + 2 * attacking
      in_reach: has_target and target_distance <= reach + doing(fight)
      guarding: >-
        ordered(screen)
        and (target_distance > reach + 1 + 2 * attacking or order_distance > 2 + 2 * attacking)
    targets:
      allow: >-
        target_distance <= reach + 2 * target_is_current * doing(fight) or provoked
        or not strayed and (target_in_open or target_distance < 6)
        and not escaping
      weight: 1 - linear(target_distance, 0, 30)
      modifiers:
        - {add: 0.25 * (1 - target_health)}
        - {add: "0.2 * linear(target_dps + 2 * target_healing, 0, 25)"}
        - {when: target_retreating, factor: 0.6}
        - {when: provoked, factor: 1.2}
        - {when: target_is_current, factor: 1.15}
        - {when: target_is_ordered, factor: 1.5}
    actions:
      fall_back:
        do: fall_back
        retreats: true
        allow: shaken and not cut_off and refuge_distance > 15 and not (doing(flee) and action_time < 2)
        weight: 110
      flee: {allow: shaken and not cornered}
      take_cover:
        do: take_cover
        allow: provoked and not in_reach and not target_reachable or doing(take_cover) and hurt_time < 8
        weight: 60
      withdraw: {do: obey, allow: ordered(withdraw), weight: 50}
      manoeuvre:
        do: obey
        strikes: true
        allow: guarding or ordered(shelter) or ordered(flank) and not beset
        weight: 30
      fight:
        allow: in_reach
        weight: 20
        modifiers:
          - {when: has_trait(berserker), factor: 2}
      charge:
        do: attack
        allow: has_target and not in_reach
        weight: 10
        modifiers:
          - {when: has_trait(berserker), factor: 4}
      follow: {do: obey, allow: in_squad, weight: 2}
      stroll: {do: wander, radius: 8, pace: 0.35, allow: not in_squad, weight: 1}
      go_home: {do: wander, radius: 2, allow: not in_squad and home_distance > 14 - 10 * doing(go_home), weight: 3}

  fearless:
    extends: soldier
    values: {retreat_chance: 0}

  healer:
    extends: soldier
    patients:
      allow: target_health < 0.8 and (target_distance < 12 or target_in_open and not target_retreating)
      weight: 1 - target_health
    actions:
      heal: {do: heal, allow: has_patient and not (ordered(shelter) and order_distance > 3 + 5 * doing(heal)), weight: 40}

  # Never fights. In a squad it shelters behind its escort; alone it runs.
  civilian:
    pick: weighted
    hold: 6s
    calm_after: 4s
    values:
      escorted: ordered(shelter) or ordered(withdraw)
      scared: >-
        not escorted
        and (has_target and (target_distance < 6 or not in_squad) or retreating and calm_time < 2)
    targets:
      allow: target_dps > 0
      weight: 1 / (1 + target_distance)
    actions:
      flee: {do: flee, retreats: true, allow: scared}
      follow: {do: obey, allow: in_squad and not scared}
      stroll: {do: wander, radius: 9, pace: 0.3, allow: not in_squad and not scared}
      rest: {do: stand, allow: not in_squad and not scared and home_distance < 14}

  # Drifts toward food that is not yet eaten, and away from anything armed.
  grazer:
    extends: civilian
    think: 500ms
    actions:
      stroll: null
      rest: {allow: not in_squad and not scared}
      graze:
        do: climb
        field: influence(food) - 0.5 * influence(grazing) - 0.05 * influence(threat)
        pace: 0.3
        allow: not in_squad and not scared
        weight: 2

  # Keeps its post whatever happens.
  sentinel:
    think: 1s
    actions:
      watch: {do: wander, radius: 0}
