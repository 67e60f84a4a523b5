tactics:
  warband:
    values:
      odds: ally_strength / enemy_strength
      # A flank once begun is seen through; a second is not tried in the same fight.
      can_flank: >-
        running(flank) or running(screen_and_flank)
        or flank_room and not has_flanked and enemy_distance > 7
    plays:
      retire:
        leave: home
        allow: home_distance > 30 and (retreating >= 0.6 or condition < 0.3 and odds < 0.7)
        weight: 100
      break_off:
        leave: onward
        allow: chase_distance > 30 or withdrawing and goal_distance > 30 or running(break_off) and play_time < 8
        weight: 50
      screen_and_flank:
        screen: {share: 0.3, distance: 3, standoff: 10}
        flank: {share: 0.4, width: 8, depth: 7}
        allow: has_ward and front >= (2 if running(screen_and_flank) else 5) and can_flank
        weight: 30
      flank:
        flank: {share: 0.4, width: 8, depth: 7}
        allow: not has_ward and front >= (2 if running(flank) else 4) and can_flank
        weight: 20
      screen:
        screen: {share: 0.4, distance: 3, standoff: 10}
        allow: has_ward and front >= 1
        weight: 10
      engage: {weight: 1}

  # Guards its ward closely, and moves on as soon as it can.
  escort:
    extends: warband
    plays:
      screen_and_flank: null
      flank: null
      screen: {screen: {share: 0.7, distance: 3, standoff: 9}}
      break_off: {allow: chase_distance > 15 or running(break_off) and play_time < 8}
