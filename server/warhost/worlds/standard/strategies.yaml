# A goal of ordinary worth weighs from 1 to 10, and scouting less.
strategies:
  # Holds what it has, and marches to where its friends are in trouble.
  defenders:
    values:
      # It attacks at this multiple of the enemy's power.
      margin: >-
        (1.2 if has_temperament(warlike) else 1.6 if has_temperament(wary) else 1.3)
        * (0.9 if has_trait(militarist) else 1)
      # A site that it has not seen for long may hold as much as its own army.
      feared: max(enemy_support, 0.5 * owner_power, army_power * linear(unseen_time, 120, 400))
      # Where a good part of the enemy has been seen, the rest may be close behind.
      opposition: max(enemy_support, 0.7 * enemy_army_power * (enemy_support > enemy_army_power / 4))
      nearness: 1 / (1 + distance / 150)
      # It sees a goal through, and is slow to try again where it has failed.
      resolve: (1 + 0.2 * is_current + 0.3 * (squads > 0) + engaged) / (1 + failures)
    refuge: (1 + (capital_distance == 0)) / (1 + (5 * enemy_support / (army_power + 1)) ** 2)
    crews:
      army:
        allow: full_strength > 0 and condition >= 0.5 and odds > 3 and not (has_trait(scout) or has_trait(settler) or has_trait(traveller))
        weight: condition / (30 + distance)
        modifiers: [{when: busy, factor: 0.4}]
        keeps: condition >= 0.3 or engaged
      # Recruits are made good in camp. Any other squad must go home for that.
      reserves:
        allow: full_strength > 0 and (recruited or missing == 0) and not (has_trait(scout) or has_trait(settler) or has_trait(traveller))
        keeps: recruited or engaged or missing == 0
      scouts: {allow: has_trait(scout) and condition > 0.5, weight: speed * sight / (30 + distance)}
      settlers: {allow: living(settler) >= 0.7, weight: 1 / (30 + distance), keeps: living(settler) > 0}
      caravans: {allow: living(traveller) >= 0.7 and condition >= 0.7 and home_distance < 30, keeps: living(traveller) > 0}
    goals:
      defend:
        by: defence
        at: own_sites
        because: enemies are at a site of its side
        allow: enemy_power > 0 and unseen_time < 20 and (can_fall or under_attack or enemies > 3)
        weight: (6 + worth) * (1 + under_attack) * nearness * (1 + 0.3 * is_current)
        needs: 1.2 * opposition
        wants: 5 * opposition
        most: 2
        task: strike
        crew: army
      relieve:
        by: defence
        at: beaten
        because: one of its squads has been beaten here
        allow: defeat_time < (90 if squads > 0 else 30) and camp_distance < 200 and not is_theirs
        weight: 10 * nearness * resolve
        needs: min(0.7 * enemy_support, 0.1 * army_power)
        wants: min(1.5 * enemy_support, 0.4 * army_power)
        most: 1 + army_squads / 8
        task: relieve
        crew: army
      patrol:
        by: defence
        at: peaks
        of: ally_influence(waylaid)
        because: travellers have been killed here
        think: 15s
        allow: ally_influence(waylaid) > 0.5 and camp_distance < 200
        weight: 1.5 * sqrt(min(ally_influence(waylaid), 4)) * nearness * resolve
        needs: enemy_power
        most: 2
        task: guard
        crew: army
      garrison:
        by: defence
        at: chokepoints
        because: the enemy must pass here to reach its camps
        think: 30s
        allow: detour < 60 and camp_distance > 20 and camp_distance < enemy_site_distance + 20
        weight: 0.4 * (1 + enemy_is(raiding) + min(enemy_influence(guarded) / 5000, 2)) / (1 + detour / 60) * resolve
        needs: enemy_power
        most: army_squads / 4
        task: guard
        crew: army
      scout: &scout
        by: scouting
        at: unseen
        because: it has not looked here lately
        think: 10s
        allow: unseen_time > (1 if is_current else 40)
        weight: 0.06 * linear(unseen_time, 0, 400 - 300 * min(influence(roads), 1)) / (1 + distance / 80)
        modifiers:
          - {factor: "1 + 12 * min(influence(roads), 1) + min(enemy_influence(guarded) / 1000, 1)"}
          - {when: enemy_site_distance < 30, factor: 1.5}
          - {factor: 1 / (1 + ally_influence(losses))}
          - {when: squads > 0, add: 0.5}
          - {factor: 1 / (1 + failures)}
        most: min(1 + pursuing(scout), 4)
        task: scout
        crew: scouts
    temperaments:
      warlike:
        weight: (1 + has_trait(militarist)) * (1 + fortune) * (1 + has_temperament(warlike) / 2)
        aims: {war: 1.3, expansion: 0.8}
        spending: {recruits: 4}
      thrifty:
        weight: 1 + has_temperament(thrifty) / 2
        aims: {expansion: 1.5}
        spending: {recruits: 2, buildings: 1.5, research: 1.5}
      wary:
        weight: 0.5 * (1 - fortune) ** 2 * (1 + has_temperament(wary) / 2)
        aims: {war: 0.7, defence: 1.5 + enemy_is(massing)}
        spending: {recruits: 3, buildings: 2}
    postures:
      massing: {allow: massed > 0.6 and their_power > 0.5 * army_power and at_home < 0.5, weight: massed}
      raiding: {weight: (1 - massed) * (1 - at_home) * (their_power > 0)}
      holding: {weight: at_home}
      expanding: {allow: seen(settler) > 0.5, weight: 2}

  # Lies in wait where travellers pass, and pays back those who beat it.
  raiders:
    extends: defenders
    goals: &raiding
      patrol: null
      garrison: null
      # For want of scouts, an idle warband goes looking.
      prowl:
        <<: *scout
        allow: unseen_time > (1 if is_current else 40) and not pursuing(scout)
        most: min(1 + pursuing(prowl), 3)
        crew: army
      raid:
        by: war
        at: peaks
        of: enemy_influence(traffic)
        because: travellers pass here, and are poorly guarded
        think: 10s
        # A road that it is watching must be busier than one that it has only glimpsed.
        allow: >-
          enemy_influence(traffic) > (0.12 if unseen_time < 5 and goal_time > 60 else 0.02)
          and enemy_site_distance > 30 and enemy_influence(guarded) < army_strength / 2
          and ally_influence(graves) < 2
        weight: 3 * min(enemy_influence(traffic), 1) ** 0.7 * nearness * resolve
        modifiers:
          - {factor: 1 / (1 + (5 * enemy_influence(guarded) / army_strength) ** 4)}
          - {factor: 1 / (1 + ally_influence(losses) ** 2 / 2)}
          - {when: chokepoint_distance < 16, factor: 1.3}
        needs: enemy_power
        most: 1 + army_squads / 3
        task: raid
        crew: army
      cut_off:
        by: war
        at: escape_routes
        because: those who beat one of its squads must pass here on their way back
        allow: defeat_time < 40 and enemy_power > 0 or squads > 0 and goal_time < 120
        weight: 10 * nearness * resolve
        task: raid
        crew: army
      avenge:
        by: war
        at: enemies
        because: it bears these a grudge, and is the stronger
        think: 15s
        allow: grudge > 0.5 and enemy_power > 0 and enemy_site_distance > 40 and camp_distance < 100
        weight: min(grudge, 2) * nearness * resolve
        needs: margin * enemy_power
        task: strike
        crew: army

  # Founds camps, takes those of others, and treats with them.
  conquerors:
    extends: defenders
    goals:
      conquer:
        by: war
        at: enemy_sites
        because: it is strong enough to take this site
        think: 10s
        allow: is_theirs and can_fall and (squads > 0 or margin * feared < army_power)
        weight: (2 + worth) * nearness * resolve / (1 + feared / army_power)
        modifiers: [{when: lost_time < 1200, factor: 2}]
        needs: margin * feared
        wants: 5 * feared + enemy_army_power
        most: 1 + army_squads / 12
        task: besiege
        crew: army
      garrison: {most: army_squads / 8}
      relieve: {needs: 1.2 * opposition, wants: 5 * opposition, task: strike}
      # An army that is in one place cannot be beaten piece by piece.
      concentrate:
        by: defence
        at: own_sites
        because: its army is strongest together, between the enemy and its camps
        allow: is_ours
        weight: 5 / (30 + min(enemy_site_distance, 300)) / (1 + army_distance / 200) / (1 + (enemy_support / army_power / 2) ** 4) * (1 + 2 * is_current)
        wants: 1e12
        task: stand_by
        crew: reserves
      intercept:
        by: war
        at: enemies
        because: these are near its camps, and weaker than what it can send
        # A fight once joined is seen through. None is sought until the army has come up.
        allow: enemy_power > 0 and (engaged or army_distance < 45 and camp_distance < 60 and margin * opposition < army_power)
        weight: 4 * nearness * resolve
        needs: margin * opposition
        wants: 5 * opposition
        task: strike
        crew: army
      shadow:
        by: scouting
        at: peaks
        of: enemy_influence(guarded)
        because: an enemy army was last seen here
        allow: unseen_time > (1 if is_current else 8)
        weight: min(enemy_influence(guarded) / 2000, 2) * nearness * resolve
        task: scout
        crew: scouts
      spy:
        by: scouting
        at: enemy_sites
        because: its estimate of this site has aged
        think: 15s
        allow: can_fall and unseen_time > (1 if is_current else 60)
        weight: nearness * resolve
        task: scout
        crew: scouts
      settle:
        by: expansion
        at: free_sites
        because: nobody holds this site
        think: 15s
        allow: is_free and enemies < 3
        weight: (1 + worth) / (1 + camp_distance / 150) * resolve / (1 + ally_influence(losses))
        task: found_camp
        crew: settlers
    deals:
      truce:
        makes: truce
        lasts: 4m
        pays: 0.25
        allow: fortune < -0.4 and peace_time < 60 and their_power > army_power
        accepts: grudge < 2 + tribute / 100 and not sites_taken or fortune < -0.2
      alliance:
        makes: alliance
        lasts: 10m
        allow: not hostile and common_enemies > 0 and grudge < 1 and enemy_army_power > army_power
        accepts: not hostile and common_enemies > 0 and grudge < 1
      tribute:
        makes: truce
        lasts: 4m
        demands: 0.5
        allow: fortune > 0.4 and their_power > 0 and army_power > 3 * their_power and grudge < 3 and not sites_taken
        accepts: fortune < 0 and their_power > army_power
      betrayal:
        makes: war
        lasts: 10m
        allow: under_treaty and has_temperament(warlike) and grudge > 3 and army_power > 2 * their_power

  # Its managers propose boldly, and a search of how the war would go shares the army out.
  generals:
    extends: conquerors
    foresight: {search: mcts, goals: [conquer, defend, intercept, relieve, concentrate]}
    goals:
      conquer:
        allow: is_theirs and can_fall and (squads > 0 or feared < army_power)
        needs: enemy_power
        most: 3
        think: 5s
      intercept: {allow: enemy_power > 0, needs: enemy_power}
      defend: {needs: enemy_power}
      concentrate: {most: 2}

  # Keeps its army whole, and goes where the enemy's best reply would hurt least.
  marshals:
    extends: generals
    foresight:
      search: ahtn
      caution: 1.7
      # Less than the default, since the search already supposes the worst of the enemy.
      expects: army_strength * min(enemy_sites / camps, 1) * (0.55 - 0.5 * fortune)
      inertia: 0.04

  warlords:
    extends: conquerors
    goals: *raiding

  # Sends caravans to the other sites of its side, by the way where fewest have been killed.
  traders:
    extends: defenders
    goals:
      trade:
        by: trade
        at: own_sites
        because: there is a market here
        allow: is_ours and capital_distance > 40
        weight: 1 + worth + is_current + 10 * (squads > 0)
        most: 1 + pursuing(trade)
        per_spot: 100
        task: trade
        crew: caravans
