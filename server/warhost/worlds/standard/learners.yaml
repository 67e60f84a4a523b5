# Those who learn in play.

abilities:
  boulder: {damage: 60, range: 60, cooldown: 5s, projectile: 25, area: {radius: 3}, lobs: winding, misses: {first: 0.8, keeps: 1}}
  firepot: {damage: 16, range: 20, cooldown: 3s, projectile: 20, area: {radius: 2}, misses: {first: 7, keeps: 0.6, least: 0.3}}
  brace: {quick: true, aim: self, cooldown: 3s, applies: braced}

effects:
  braced: {lasts: 1.4s, damage_taken: 0.2}
  parrying: {damage_taken: 0.3, damage_dealt: 0.5}

archetypes:
  # Winds its arm further or less far, until its stones fall on the target.
  catapult:
    health: 500
    speed: 0
    sight: 60
    abilities: boulder
    role: support
    brain: turret
    stats: {winding: 15}
    learns:
      stats: {winding: {least: 5, most: 60, step: 8}}
      every: shot
      error: abs(shot_distance - target_distance)
      enough: 1.5
      patience: 6
      wants: target_distance
      gets: shot_distance
  grenadier: {extends: archer, abilities: firepot}
  # Attacks more or parries more, by how each few seconds of the fight have gone.
  duellist:
    extends: soldier
    brain: duellist
    shield: 0
    stats: {aggression: 0.5}
    learns:
      stats: {aggression: {least: 0.1, most: 0.9, step: 0.2}}
      every: 3s
      # The margin itself is mostly luck over so few blows, so it heeds only who came off worse.
      error: stat(aggression) if health_lost > harm_done else 1 - stat(aggression)
      enough: 0.11
      patience: 12
  veteran: {extends: soldier, brain: veteran, abilities: [sword, brace]}

brains:
  duellist:
    extends: soldier
    actions:
      parry: {do: attack, under: parrying, allow: in_reach and impulse > stat(aggression), weight: 22}
      fight: {lasts: 0s}

  # Braces just before the blow that a player's rotation leads up to, and turns on one who comes
  # round to the side that they favour.
  veteran:
    extends: soldier
    values:
      expecting_a_blow: target_next_chance > 0.6 and target_next_harm > 20 and -0.5 < target_next_time < 0.4
      # Once it has turned they are in front, and it must not then turn back.
      comes_as_expected: >-
        target_distance < reach + 2 and (
          target_favours(left) > 0.6 and (target_side(left) or target_is_current)
          or target_favours(right) > 0.6 and (target_side(right) or target_is_current)
          or target_favours(behind) > 0.6 and (target_side(behind) or target_is_current)
        )
    targets:
      weight: appeal * (3 if comes_as_expected else 1)
    actions:
      brace: {do: attack, ability: brace, allow: expecting_a_blow and ready(brace) and not retreating, weight: 70}
