hooks:
  leader_falls:
    on: died
    when: is_leader
    do:
      # A true captain is missed more than whoever happened to be in front.
      - {morale: -0.15 - 2 * clamp(stat(courage)), to: squad, within: 30}
      - {bark: leader_down, to: squad, within: 15}
  friend_falls:
    on: died
    do: {morale: -0.03, to: allies, within: 10}
  enemy_falls:
    on: killed
    do: [{morale: 0.1}, {bark: victory}]
  # Hands go up once. If that brings no mercy, there is only running left.
  yielded:
    on: began
    action: surrender
    do: {apply: humbled}
