"""Two squads of one, in fights that begin again at once and are judged every two seconds.

In the north it pays to close with a lone post. In the south a pair of them sting whoever is near.
"""

YARD = """
    map: {width: 40, height: 120}
    landmarks:
      {North: {at: [10, 10]}, Post: {at: [15, 10]}, South: {at: [10, 110]}, Posts: {at: [15, 110]}}
    abilities:
      maul: {damage: 60, cooldown: 0.5s}
      sting: {damage: 100, cooldown: 0.5s}
    archetypes:
      pupil: {speed: 12, abilities: maul, brain: pupil, recovery: 0}
      post: {extends: dummy, abilities: sword}
      nettle: {extends: dummy, health: 1e5, brain: turret, abilities: sting}
    defaults: {spawns: {respawn: 0.5s}}
    physics: {global_cooldown: 0.5s}
    brains:
      pupil:
        targets: {weight: 1}
        actions:
          fight: {do: attack, distance: 1, allow: not posted}
          stand_off: {do: keep_distance, distance: 6, allow: posted}
    tactics:
      dunces:
        plays:
          dither: {weight: 3, formation: {shape: line}}
      pupils:
        plays:
          keep_off: {weight: 2, studied: true, formation: {shape: line, slack: 1}}
          close_in: {weight: 1, studied: true}
          give_up: {weight: 9, allow: condition < 0.2}
        learns:
          against: anyone
          questions: {is_alone: enemies == 1}
          depth: 2
          asks_after: 0.5s
          judges_after: 2s
          remembers: 40
          explores: 0.2
    spawns:
      - {faction: red, at: North, spread: 0, squad: {pupil: 1}, tactics: pupils}
      - {faction: red, at: South, spread: 0, squad: {pupil: 1}, tactics: pupils}
      - {faction: blue, at: Post, spread: 0, units: {post: 1}}
      - {faction: blue, at: Posts, spread: 0.5, units: {nettle: 2}}
"""
