tactics:
  warband:
    values:
      fighting_enemies: enemies - fleeing_enemies
      mostly_shooters: enemy_shooters > fighting_enemies / 2
      # A flank once begun is seen through; a second is not tried in the same fight.
      can_flank: >-
        not has_flanked and gap > 4 and enemy_approach < 1 and engaged_time >= 0.5
        and enemy_shooters < fighting_enemies / 4
      # A tight body of men would fall on the flankers all together.
      has_flanks: enemy_spread >= 0.55 * fighting_enemies or front >= 4 * fighting_enemies
      ward_in_danger: has_ward and (after_ward > 0 or running(screen) and play_time < 3)
      # Those who turned their backs in a melee would be cut down, so a running fight is followed further.
      can_leave: in_melee < 2 or running(break_off)
      lured: chase_distance > 70 and can_leave if tasked(attack) else chase_distance > (30 if can_leave else 45)
    plays:
      # The ordinary fight: shoulder to shoulder, with the hard-pressed pulled out.
      battle_line:
        <<: &teamwork
          focus: {detour: 0.5s}
          relieve: {attackers: 3, health: 0.4, within: 6}
          cover: {share: 1}
        formation: {shape: line, pace: 0.4, slack: 3}
        asks_aid: 50
        bark: form_up
        allow: fighting_enemies > 0 and front > 0 and not mostly_shooters and (enemy_shooters == 0 or enemy_approach > 1 or in_melee > 0)
        fails: play_time > 12 and in_melee == 0
        retry_after: 8s
        weight: 10
        studied: true
      engage: {<<: *teamwork, asks_aid: 50, bark: focus, weight: 1, studied: true}

      # Going round, and going in under fire.
      flank:
        <<: *teamwork
        flank: {share: 0.4, width: 4, angle: 135, head_start: 1.8s}
        formation: {shape: line, pace: 1, slack: 1}
        bark: flank
        allow: flankers > 0 if running(flank) else can_flank and flank_room and front >= 4 and has_flanks
        fails: play_time > 20 or play_losses > 0.3
        weight: 30
        studied: true
      pincer:
        <<: *teamwork
        flank: {share: 0.4, width: 4, angle: 145, pincer: true}
        formation: {shape: line, pace: 1, slack: 1}
        bark: flank
        allow: flankers > 0 if running(pincer) else can_flank and pincer_room and front >= max(8, 2 * fighting_enemies)
        fails: play_time > 15 or play_losses > 0.3
        weight: 31
        studied: true
      # An opening: healers and shooters who stand apart from their fighters.
      raid:
        <<: *teamwork
        raid: {share: 1}
        focus: {detour: 3s}
        bark: raid
        allow: >-
          front > fighting_enemies - enemy_shooters + 1 and enemy_healers > 0
          and (exposed_enemies > 0 or running(raid) and play_time < 10)
        fails: play_losses > 0.5
        weight: 55
        studied: true
      leapfrog:
        leapfrog: {bound: 1.5s}
        focus: {detour: 0.5s}
        allow: throwers >= 4 and mostly_shooters and gap > 4
        fails: play_time > 20
        weight: 40
        studied: true

      # Holding on to something.
      screen:
        <<: *teamwork
        screen: {share: 0.7, distance: 1.5, standoff: 8, intercept: 1}
        asks_aid: 50
        bark: protect
        allow: ward_in_danger and front >= 1
        weight: 50
      # A place is not left for any bait. Against enemies on several sides, the guards split up.
      hold_point:
        <<: *teamwork
        formation: {shape: line, slack: 3}
        asks_aid: 70
        bark: form_up
        allow: tasked(protect) and goal_distance < 20 and (in_melee == 0 or goal_distance > 6)
        weight: 60
      ring_point:
        <<: *teamwork
        screen: {share: 1, distance: 3, standoff: 6, intercept: 3}
        asks_aid: 70
        allow: tasked(protect) and goal_distance < 20 and enemy_spread > enemy_distance + 2 and in_melee < 2
        weight: 61
      lurk:
        ambush: {distance: 5, slack: 0}
        allow: (running(lurk) or engaged_time == 0) and trap_distance < 40 and trapped == 0 and gap > 7
        fails: play_losses > 0.05
        weight: 71
      ambush:
        <<: *teamwork
        ambush: {distance: 3.5, slack: 1}
        bark: spring
        allow: trap_distance < 25 and (running(lurk) or engaged_time == 0 or running(ambush) and trapped < enemies)
        fails: play_losses > 0.5
        weight: 70

      # Getting out.
      pull_back:
        formation: {shape: line, pace: -1}
        cover: {share: 1}
        focus: {detour: 0.5s}
        asks_aid: 70
        bark: pull_back
        allow: >-
          members >= 3
          and (power < 0.6 and home_distance > 6 if running(pull_back) else power < 0.3 and home_distance > 20)
        fails: play_losses > 0.4 or play_time > 20
        weight: 80
      break_off:
        leave: onward
        allow: lured or tasked(withdraw) and goal_distance > 30 or running(break_off) and play_time < 8
        weight: 90
      retire:
        leave: home
        allow: >-
          home_distance > 30 and (retreating >= 0.6 or condition < 0.3 and power < 0.5)
          or running(pull_back) and enemies == 0
        weight: 100

  # Guards its ward closely, and moves on as soon as it can.
  escort:
    extends: warband
    gives_aid: false
    merge_below: 0
    march: {formation: ring}
    values: {ward_in_danger: has_ward}
    plays:
      pincer: null
      flank: null
      pull_back: null
      screen: {screen: {share: 0.7, intercept: 3}}
      # Nor does it stand for ever facing an enemy who keeps his distance.
      break_off: {allow: chase_distance > 15 or chase_time > 20 and gap > 6 and goal_distance > 15 or running(break_off) and play_time < 8}

  # Looks ahead in the forward model, where that can represent all its members.
  elite: {extends: warband, control: grouped}

  # Its faction learns which of the studied plays does best against which kind of party.
  adaptive:
    extends: warband
    plays:
      # Too rash to be chosen by weight, so it is run only as a favourite.
      dive:
        <<: *teamwork
        raid: {share: 1}
        focus: {detour: 3s}
        bark: raid
        allow: front > 0 and enemy_shooters > 0
        weight: 0.5
        studied: true
    learns:
      against: players
      questions:
        has_a_healer: enemy_healers > 0
        has_a_front_line: enemy_shooters < fighting_enemies
        is_mostly_shooters: mostly_shooters
        leaves_someone_exposed: exposed_enemies > 0
        is_advancing: enemy_approach > 1
        is_spread_out: enemy_spread > 3
        is_alone: fighting_enemies == 1
        is_the_stronger: power < 1
      depth: 3
      asks_after: 0.5s
      judges_after: 90s
      remembers: 90
      explores: 0.1

  # Never stops to fight.
  scouts:
    merge_below: 0
    gives_aid: false
    march: {pace: 0.9}
    plays: {slip_past: {leave: onward}}

  # It marches together, and in a fight it is everyone for themselves.
  mob:
    merge_below: 0
    gives_aid: false
    plays: {engage: {weight: 1}}
