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
    memory: 20s
    values:
      # Threat: the heads and the strength still fighting on each side. It always counts itself.
      numbers: (fighting_allies + retreating) / fighting_enemies
      might: >-
        (ally_strength - fleeing_ally_strength + strength * retreating)
        / (enemy_strength - fleeing_enemy_strength)
      threat_ratio: might * sqrt(sqrt(clamp(numbers, 0.25, 4)))
      # Morale: 1 is steady and 0 is terrified.
      vigour: health
      led: linear(leader_distance, 30, 15) if in_squad else 0.5
      at_home: linear(base_distance, 40, 0)
      spirit: >-
        stat(courage) + 0.25 * has_trait(berserker) + morale_shift
        + 0.8 * has_effect(rallied) - 0.25 * has_effect(outflanked)
      morale: clamp(0.62 * vigour + 0.35 * led + 0.1 * at_home + spirit)
      # Urgency: danger that has not yet touched it counts for less, unless it is overwhelming.
      urgency: 1 if retreating or hurt_time < 6 or morale_shift < -0.2 else 0.6
      # Morale colours how the odds look, which tempers the curve.
      odds: threat_ratio * points(morale, (0.1, 0.3), (0.6, 1), (1, 3.2))
      retreat_chance: curve * (urgency + (1 - urgency) * curve)

      # Each threshold from here on is looser for keeping on than for starting, or it would dither.
      broken: enemies > 0 and nerve < retreat_chance * (1.6 if retreating else 1)
      # Once running it keeps on a while, or it would turn back as soon as the enemy is out of sight.
      still_running: >-
        calm_time < 3 and enemies == 0 or stance_time < (2 if has_effect(rallied) else 4)
        or doing(run_for_help) and action_time < 12
      shaken: (broken or still_running) if retreating else (broken and stance_time > 2 and not doing(berserk))
      wavering: >-
        not shaken and has_target and nerve < 1.5 * retreat_chance + 0.15 + 0.1 * doing(waver)
        and retreat_chance > 0.05 and morale < 0.75 + 0.1 * doing(waver)
      terrified: morale < 0.1 + 0.35 * whim + 0.15 * doing(flee)
      cornered: has_target and target_distance < 3 and (no_way or doing(last_stand))
      beaten: health < 0.35 and (cornered or whim < 0.3 and target_distance < 3)
      yields: true

      # Whom to attack. Each of these runs from 0 to 1.
      closest: 1 - linear(target_distance, 0, 30)
      weakest: 1 - target_health
      deadliest: linear(target_dps, 0, 25)
      valuable: linear(target_healing, 0, 10)
      hated: target_threat / (target_threat + max_health / 2)
      uncrowded: 1 / (1 + (target_crowd / 4) ** 2)
      appeal: 0.01 + closest + 0.25 * weakest + 0.2 * deadliest + 0.2 * valuable + 0.3 * hated

      attacking: >-
        doing(fight) or doing(shoot) or doing(special) or doing(charge) or doing(press)
        or doing(berserk) or doing(kite) or doing(waver)
      strayed: (leader_distance if in_squad else home_distance) > (35 if target_is_current else 22)
      provoked: target_hit_me and hurt_time < 4 or target_taunts
      known: target_unseen_time <= (8 if summoned else 1.5 * target_is_current)
      spared: >-
        target_surrendered and not has_flag(merciless)
        or target_is_player and respawn_time < 5 and hurt_time > respawn_time
      escaping: >-
        target_retreating
        and (not (attacking and target_is_current)
        or not striking and action_time > (1.5 if target_distance > reach + 3 else 3))
      beset: provoked and target_distance < 3 + 2 * attacking
      ranged: reach > 4
      striking: doing(fight) or doing(shoot) or doing(kite) or doing(special) or doing(waver)
      in_reach: has_target and target_unseen_time == 0 and target_distance <= reach + 1.5 * striking
      # An order with a post holds it there, unless its target is near enough to that.
      dutiful: posted and not (target_in_bounds or target_taunts or ordered(flank) and beset)

      # When to attack. One who is alone sizes the enemy up first, and waits for friends if it must.
      outmatched: threat_ratio < 0.7 - stat(courage) + 0.2 * (doing(watch) or doing(shadow))
      holding_back: >-
        has_target and not (in_squad or attacking or summoned) and hurt_time > fight_time
        and target_crowd == 0 and target_distance > 6
        and fight_time < (15 * outmatched + 1.5) * (0.3 + whim) * stat(caution)
    targets:
      allow: >-
        not spared and (
          provoked or target_is_ordered or known and (
            target_distance <= reach + 2 * target_is_current * striking
            or not strayed and not escaping
            and (target_in_open or target_distance < 6 or target_reachable and (target_is_current or summoned))
        ))
      weight: appeal
      modifiers:
        - {factor: uncrowded}
        - {when: target_retreating, factor: 0.6}
        - {when: target_is_current, factor: 1.25}
        - {when: posted and not (target_in_bounds or target_distance <= reach), factor: 0.05}
        - {when: target_is_ordered, factor: 8}
        - {when: target_taunts, add: 1000}
    actions:
      # Retreat.
      surrender:
        do: stand
        surrenders: true
        allow: >-
          calm_time < 3 and action_time < 20 and hurt_time > action_time - 1.5 if doing(surrender)
          else yields and shaken and beaten and not has_effect(humbled)
        weight: 150
        bark: surrender
      run_for_help:
        do: seek_help
        radius: 30
        calls: {within: 10}
        retreats: true
        allow: shaken and not (in_squad or terrified or cornered or has_called or no_help or summoned)
        weight: 140
        bark: help
      find_cover:
        do: take_cover
        retreats: true
        allow: shaken and not (terrified or no_cover) and (target_reach > 4 or doing(find_cover))
        weight: 130
        bark: cover
      give_ground:
        do: flee
        pace: 0.45
        strikes: true
        retreats: true
        allow: >-
          shaken and not (terrified or cornered) and has_target and health > 0.35
          and ((not retreating or stance_time < 0.5) and target_distance < reach + 1 or doing(give_ground) and action_time < 4)
        weight: 120
        bark: retreat
      fall_back:
        do: fall_back
        strikes: true
        retreats: true
        allow: shaken and not (terrified or cut_off or cornered) and refuge_distance > 15 and not doing(flee)
        weight: 110
        bark: retreat
      flee: {allow: shaken and not cornered, bark: terror}
      last_stand: {do: attack, retreats: true, shows: cornered, lasts: 2s, allow: shaken and cornered, weight: 105}
      # Shot from where it cannot strike back, it gets out of the way.
      take_cover:
        do: take_cover
        allow: provoked and not in_reach and not target_reachable or doing(take_cover) and hurt_time < 8
        weight: 60

      # The squad.
      rally:
        do: stand
        ability: rally
        allow: >-
          ready(rally) and not retreating and health > 0.3
          and (fleeing_ally_strength > 0.2 * ally_strength or morale_shift < -0.3)
        weight: 160
        bark: rally
      withdraw: {do: obey, allow: ordered(withdraw) or ordered(rout), weight: 50}
      cover:
        do: obey
        special: true
        strikes: true
        lasts: 1.2s
        allow: (ordered(cover) or doing(cover) and action_time < 1.2) and not (in_reach and not ranged)
        weight: 47
        bark: covering
      lurk: {do: obey, allow: ordered(ambush) and not provoked, weight: 46}
      flank: {do: obey, strikes: true, lasts: 1.2s, allow: ordered(flank) and dutiful and not wavering, weight: 31, bark: cover_me}
      manoeuvre: {do: obey, strikes: true, lasts: 1.2s, allow: dutiful and not ordered(flank), weight: 30}
      bound: {do: attack, shows: bounding, allow: ordered(bound) and not in_reach and has_target, weight: 23, bark: cover_me}

      # Before the fight.
      call_for_help:
        do: stand
        strikes: true
        lasts: 1.5s
        calls: {within: 20, after: 1.5s}
        allow: has_target and outmatched and not (has_called or summoned or in_squad or in_reach)
        weight: 28
        bark: help
      shadow:
        do: keep_distance
        distance: 13
        allow: holding_back and has_flag(stalks)
        weight: 27
      watch: {do: stand, allow: holding_back, weight: 26, bark: challenge}

      # Fight.
      special:
        do: attack
        special: true
        lasts: 2s
        allow: in_reach and special_ready and impulse < 0.12
        weight: 45
        bark: special
      waver:
        do: stand
        strikes: true
        lasts: 2s
        shows: wavering
        allow: wavering and (in_reach or not provoked)
        weight: 24
        bark: waver
      kite:
        do: keep_distance
        distance: 8
        pace: 0.8
        strikes: true
        lasts: 1.5s
        allow: >-
          ranged and in_reach and target_reach < 4 and not target_retreating
          and target_distance < (9 if doing(kite) else 4.5)
        weight: 22
      shoot: {do: attack, lasts: 1.2s, allow: in_reach and ranged, weight: 21}
      fight: {lasts: 1.2s, allow: in_reach, weight: 20}

      # Advance.
      berserk:
        do: attack
        under: frenzy
        lasts: 2s
        allow: has_target and has_trait(berserker) and (doing(berserk) and not in_reach or target_distance > 5)
        weight: 40
        bark: charge
      press:
        do: attack
        pace: 0.6
        allow: >-
          has_target and not (ranged or provoked or summoned or target_retreating or target_is_ordered) and target_reach < 4
          and threat_ratio < 1.5 + whim and fight_time < 6
          and (doing(press) or not attacking and target_distance > 6)
        weight: 12
      charge: {do: attack, allow: has_target and not in_reach, weight: 10, bark: charge}

      # The enemy is out of sight.
      search:
        do: investigate
        pace: 0.8
        allow: >-
          not (has_target or in_squad) and enemies == 0 and clue(sighting) and clue_time < 12
          and (attacking or doing(watch) or doing(shadow) or doing(search)) and home_distance < 40
        weight: 8
        bark: lost
      investigate:
        do: investigate
        pace: 0.7
        distance: 4
        allow: >-
          not (in_squad or in_fight) and clue(noise) and clue_time < 5 and stat(curiosity) > 0
          and (doing(investigate) and home_distance < 25 or home_distance < 12 and clue_distance > 8)
        weight: 6
        bark: curious

      # Idle life. A squad's members patrol and stand guard by its orders.
      follow: {do: obey, allow: in_squad, weight: 2}
      guard: {do: go_home, allow: not in_squad and has_trait(sentry), weight: 4}
      go_home: {do: wander, radius: 2, allow: not in_squad and home_distance > 14 - 10 * doing(go_home), weight: 3}
      rest:
        do: stand
        lasts: 6s
        allow: not in_squad and calm_time > 4 and (health < 0.8 or impulse < 0.04)
        weight: 1.5
      stroll: {do: wander, radius: 8, pace: 0.35, allow: not in_squad, weight: 1}

  fearless:
    extends: soldier
    values: {retreat_chance: 0, holding_back: false, outmatched: false}

  beast:
    extends: soldier
    values: {yields: false}
    actions:
      shadow: {allow: holding_back}
      find_cover: null

  # Runs down whatever is unarmed.
  hunting_beast:
    extends: beast
    values: {escaping: target_retreating and target_dps > 0}

  healer:
    extends: soldier
    patients:
      # One more healer joins in at each of 90, 75, 50 and 25% health.
      allow: >-
        target_crowd < (target_health < 0.9) + (target_health < 0.75) + (target_health < 0.5) + (target_health < 0.25)
        and (target_distance < 12 or target_in_open and not target_retreating)
      weight: 1 - target_health
    actions:
      manoeuvre: {heals: true}
      heal:
        do: heal
        lasts: 1.5s
        allow: has_patient and not (posted and order_distance > 1)
        weight: 40

  # The monster that everyone knows: an aggro radius, a threat table, a leash, and no fear.
  classic:
    memory: 5m
    values:
      aggro_radius: 10
      leash: 40
      grudge: target_threat
      returning: doing(reset)
      in_melee: target_distance <= reach + 1
      noticed: >-
        target_distance <= aggro_radius and target_unseen_time == 0 and target_reachable
        and not (target_is_player and respawn_time < 5)
      # It goes for whom it can get at, and follows a hidden enemy only for want of another.
      at_hand: (target_reachable or in_melee) and target_unseen_time <= 2 * target_is_current
      thwarted: has_target and not (target_reachable or target_distance <= reach)
      leashed: >-
        not has_target or home_distance > leash and hurt_time > 10
        or (doing(stare) or doing(take_cover)) and action_time > 5
    targets:
      allow: not returning and (noticed or target_threat > 0 or target_is_current)
      weight: grudge + 0.01 / (1 + target_distance)
      modifiers:
        - {when: not target_is_current, factor: 1 / (1.1 if in_melee else 1.3)}
        - {when: not at_hand, factor: 0.000001}
        - {when: target_taunts, add: 1e12}
    actions:
      reset: {do: reset, under: evading, shows: returning, allow: in_fight and leashed, weight: 100}
      take_cover:
        do: take_cover
        allow: thwarted and (hurt_time < 5 or doing(take_cover))
        weight: 50
      stare: {do: stand, allow: thwarted, weight: 40}
      pull:
        do: attack
        calls: {within: 10, after: 1.5s}
        shows: charge
        allow: has_target and not (has_called or summoned)
        weight: 30
        bark: charge
      special: {do: attack, special: true, lasts: 2s, allow: has_target and special_ready and in_melee, weight: 25}
      heal: {do: heal, lasts: 1.5s, allow: has_patient and in_fight, weight: 22}
      fight: {do: attack, allow: has_target and target_distance <= reach + 1.5 * doing(fight), weight: 20}
      charge: {do: attack, allow: has_target, weight: 10}
      follow: {do: obey, allow: in_squad, weight: 2}
      guard: {do: go_home, weight: 1}
    patients: {allow: target_health < 0.5, weight: 1 - target_health}

  # Never fights. In a squad it shelters behind its escort; alone it runs.
  civilian:
    pick: weighted
    hold: 6s
    calm_after: 4s
    memory: 10s
    values:
      escorted: posted or ordered(withdraw) or ordered(rout)
      scared: >-
        not escorted
        and (has_target and (target_distance < 6 or not in_squad) or doing(flee) and min(calm_time, action_time) < 2)
      free: not (in_squad or scared)
      # A fight that is no threat to it draws some, annoys some, and sends others off.
      disturbed: free and clue(noise) and clue_time < 3
    targets:
      allow: target_dps > 0 and target_unseen_time < 1
      weight: 1 / (1 + target_distance)
    actions:
      flee: {do: flee, retreats: true, allow: scared, weight: 1000, bark: terror}
      gawk:
        do: investigate
        distance: 7
        pace: 0.6
        lasts: 4s
        shows: curious
        allow: disturbed and home_distance < 30
        weight: 10 * stat(curiosity)
        bark: curious
      grumble: {do: stand, lasts: 4s, shows: annoyed, allow: disturbed, weight: 10 * stat(temper), bark: annoyed}
      hurry_off: {do: avoid, lasts: 4s, shows: afraid, allow: disturbed, weight: 10 - 300 * stat(courage), bark: afraid}
      follow: {do: obey, allow: in_squad and not scared}
      stroll: {do: wander, radius: 9, pace: 0.3, allow: free and not disturbed}
      rest: {do: stand, allow: free and not disturbed and home_distance < 13 + 3 * doing(rest)}

  # Drifts toward food that is not yet eaten, and away from anything armed.
  grazer:
    extends: civilian
    think: 500ms
    actions:
      stroll: null
      rest: {allow: free and not disturbed}
      graze:
        do: climb
        field: influence(food) - 0.5 * influence(grazing) - 0.05 * influence(threat)
        pace: 0.3
        allow: free and not disturbed
        weight: 2

  # Goes with its herd, whose habitat chooses where.
  herd_animal:
    extends: civilian
    think: 500ms
    actions:
      migrate: {do: go_home, pace: 0.5, allow: free and home_distance > 14 - 8 * doing(migrate), weight: 1000}
      stroll: {radius: 6, shows: graze}

  # Sees far, and lets nobody near.
  scout:
    memory: 5s
    targets: {allow: target_dps > 0 and target_distance < 20 + 4 * doing(flee), weight: 1 / (1 + target_distance)}
    actions:
      flee: {do: flee, lasts: 2s, allow: has_target, weight: 10}
      follow: {do: obey}

  turret:
    think: 500ms
    targets: {allow: target_distance <= reach, weight: 2 - target_health + target_is_current}
    actions:
      shoot: {do: stand, strikes: true, allow: has_target, weight: 2}
      watch: {do: stand}

  # Keeps its post whatever happens.
  sentinel:
    think: 1s
    actions:
      watch: {do: wander, radius: 0}
