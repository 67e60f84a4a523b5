defaults:
  walls: {section: wall, gate: gate, section_length: 4, gate_width: 4, climbing: climbing, alarm: 25, rebuilt_after: 3m, rebuilt_with: 0.1}

archetypes:
  wall: {health: 6000, speed: 0, sight: 0, hearing: 0, recovery: 0.003, role: support, brain: masonry, immune_to: [stunned, dazed, pinned, slowed, bleeding, outflanked]}
  gate: {extends: wall, health: 3600}

brains:
  masonry: {think: 5s, actions: {idle: {do: stand}}}

effects:
  climbing: {speed: 0.07, damage_dealt: 0, damage_taken: 1.5}

strategies:
  # Conquerors who take a walled site by lanes.
  besiegers:
    extends: conquerors
    goals: {conquer: {task: lay_siege}}

tasks:
  lay_siege:
    methods:
      by_lanes: {allow: walled, steps: [muster, close_up, mass, assault]}
      in_the_open: {allow: not walled, steps: besiege}
  assault:
    do: attack
    shows: assaulting the walls
    reinforce: true
    allow: manned
    until: not is_theirs
    fails: step_time > 420 or losses > 0.6
    siege:
      lanes: 3
      most_lanes: 8
      reserve: 0.25
      stand_off: 22
      waits: 40s
      values:
        # Near at hand, thinly held, and not where it has been thrown back.
        promise: (lane_distance > 14) / (1 + distance / 60) / (1 + 8 * defenders / army) / (1 + 3 * failures)
        outdone: gaps > 0 and soundness > 0.3
      tactics:
        storm:
          allow: is_gate
          weight: 3 * promise / (0.5 + soundness)
          fails: losses > 0.4 or outdone or lane_time > 45 and soundness > 0.8
        breach:
          allow: not is_gate
          weight: 1.5 * promise / (0.5 + soundness)
          fails: losses > 0.4 or outdone or lane_time > 45 and soundness > 0.8
        climb:
          climbs: true
          allow: not is_gate
          weight: promise
          opens: over >= 5
          fails: losses > 0.3 or gaps > 0 and over < 5 or lane_time > 45 and over == 0
      entry: {weight: (1 + 3 * (soundness == 0)) / (1 + distance / 60) / (1 + 2 * defenders / army)}
      # Toward the site, by way of the fighting, where its own side is strong and the enemy's is not.
      inside:
        weight: (1 + min(influence(front_line) / 2000, 2)) / (1 + site_distance / 20)
        modifiers:
          - {factor: "1 / (1 + max(-influence(control), 0) / 4000)"}
          - {when: is_current, factor: 1.2}
