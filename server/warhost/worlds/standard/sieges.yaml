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
    goals:
      conquer:
        task: lay_siege
        needs: margin * feared * (1 + walled)
        modifiers:
          - {when: lost_time < 1200, factor: 2}
          # Or a diversion that is beaten would draw the whole army to its relief.
          - {when: walled and squads > 0 and distance < 70, factor: 8}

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
    effects: {is_ours: is_ours or is_theirs and can_fall}
    siege:
      # One lane has nearly everyone, since small ones are beaten in turn. Another draws the
      # garrison to the far side, while the first forms up where it raises no alarm.
      lanes: 2
      most_lanes: 6
      stand_off: 40
      waits: 70s
      values:
        # Soon down, thinly held, and not where it has been thrown back.
        promise: 1000 / health / (1 + distance / 300) / (1 + 2 * defenders / army) / (1 + 3 * failures)
      tactics:
        storm: &main_effort
          allow: is_gate and battering == 0
          weight: promise
          share: 6
          goes: siege_time >= 6 or squads < 4
          fails: gaps > 0 and soundness > 0.3 or lane_time > 60 and soundness > 0.8
        breach: {<<: *main_effort, allow: not is_gate and battering == 0}
        climb:
          climbs: true
          allow: not is_gate and battering > 0 and squads >= 4 and siege_time == 0
          weight: lane_distance
          stand_off: 22
          goes: siege_time >= 8
          opens: over >= 5
          fails: gaps > 0 and over < 5
      entry: {weight: (1 + 3 * (soundness == 0)) / (1 + distance / 60) / (1 + 2 * defenders / army)}
      # Toward the site, by way of the fighting, where its own side is strong and the enemy's is not.
      inside:
        weight: (1 + min(influence(front_line) / 2000, 2)) / (1 + site_distance / 20)
        modifiers:
          - {factor: "1 / (1 + max(-influence(control), 0) / 4000)"}
          - {when: is_current, factor: 1.2}
