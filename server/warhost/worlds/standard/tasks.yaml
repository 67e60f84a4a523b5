tasks:
  # What goals ask for.
  raid: {methods: {only: {steps: [muster, lie_in_wait]}}}
  strike: {methods: {only: {steps: [muster, close_up, attack]}}}
  relieve: {methods: {only: {steps: [muster, hurry_there]}}}
  stand_by: {methods: {only: {steps: [take_anyone, encamp]}}}
  guard: {methods: {only: {steps: [muster, stand_guard]}}}
  scout: {methods: {only: {steps: [muster, look]}}}
  found_camp: {methods: {only: {steps: [muster, travel, settle]}}}
  trade: {methods: {only: {steps: [muster, carry_goods, barter, carry_home]}}}
  besiege:
    methods:
      undefended: {allow: enemy_support == 0 and unseen_time < 30, steps: [muster, storm, occupy]}
      in_force: {steps: [muster, close_up, mass, storm, occupy]}
  # With no method: the cheapest chain of these that would make the site its own.
  claim:
    achieves: is_ours
    using: [ask_for_recruits, enlist, travel, mass, attack, occupy, settle]

  # A goal asks for what it lacks.
  muster:
    methods:
      has_squads: {allow: manned, steps: []}
      from_the_pool: {steps: enlist}
      newly_raised: {steps: [ask_for_recruits, enlist]}
  ask_for_recruits:
    do: recruit
    shows: waiting for recruits
    allow: can_recruit
    until: can_muster
    effects: {can_muster: true}
  enlist:
    do: enlist
    shows: calling for squads
    allow: can_muster
    until: manned
  take_anyone: {do: enlist, shows: calling for squads, until: manned}

  # Armies.
  march: &march
    do: attack
    shows: on the march
    avoids: 0.3 * ally_influence(losses) + min(enemy_influence(guarded) / 4000, 3)
    reinforce: true
    allow: manned
    until: arrived == 1
    fails: step_time > 150
  mass:
    <<: *march
    shows: massing
    short_by: 50
    until: (arrived == 1 or arrived >= 0.6 and step_time > 60) and army >= needs
    fails: step_time > 150 or army < 0.7 * needs
    effects: {distance: "min(distance, 50)"}
  storm:
    <<: *march
    shows: besieging
    allow: &together manned and (engaged or span < 60 or step_time == 0)
    until: not is_theirs or distance < 12 and enemy_power < army / 8
    fails: step_time > 180 or losses > 0.6 or not engaged and max(enemy_support, pressure) > 1.3 * army
  occupy:  # and is not drawn off after the last defenders
    do: protect
    shows: occupying
    allow: step_time == 0 or enemy_power < army / 3
    until: not is_theirs
    fails: step_time > 90
    effects: {is_ours: is_ours or is_theirs and can_fall and at_spot and enemy_power == 0}
  attack:
    <<: *march
    shows: attacking
    allow: *together
    until: arrived == 1 and enemy_power == 0
    fails: step_time > 150 or losses > 0.6 or not engaged and max(enemy_support, pressure) > 1.3 * army
    effects: {at_spot: true, enemy_power: 0}
    cost: 2 + 2 * (distance > 50)  # an army arrives strung out from a long march
  hurry_there:  # whatever the odds
    <<: *march
    shows: on its way
    avoids: 0
    until: arrived == 1 and enemy_power == 0
    fails: step_time > 150 or losses > 0.6
  close_up:
    <<: *march
    shows: gathering
    to: middle
    until: span < 30 or arrived == 1
    fails: step_time > 90
  encamp:
    <<: *march
    shows: encamped
    quarters: true
    until: false
    fails: false
  stand_guard:
    <<: *march
    do: protect
    shows: on guard
    until: step_time > 300
    fails: losses > 0.6
  lie_in_wait:
    <<: *march
    do: ambush  # at a chokepoint, if the spot has one near; or else in the open
    shows: lying in wait
    avoids: 0.3 * ally_influence(losses) + min(enemy_influence(guarded) / 500, 6)
    reinforce: false
    until: step_time > 300
    fails: losses > 0.6

  # Those who would rather meet nobody.
  look: &slip
    do: hold
    shows: scouting
    avoids: ally_influence(losses) + min(enemy_influence(guarded) / 1000, 5)
    rethink: 6s
    allow: manned
    until: unseen_time < 2
    fails: step_time > 120
  travel:
    <<: *slip
    shows: travelling
    avoids: 2 * ally_influence(losses) + min(enemy_influence(guarded) / 100, 20)
    until: at_spot
    fails: step_time > 300 or losses >= 0.5
    effects: {at_spot: true}
  settle:
    do: settle
    shows: making camp
    allow: is_free and (at_spot or step_time > 0)
    until: arrived == 1 and step_time > 10 and not engaged
    fails: step_time > 90
    effects: {is_ours: enemy_power == 0}
  carry_goods: &carry
    do: hold
    shows: on the road
    avoids: 8 * sqrt(ally_influence(waylaid)) + 6 * linear(influence(roads), 0.8, 0.4)
    rethink: 20s
    allow: manned
    until: arrived == 1
    fails: step_time > 400
  barter: {do: wait, shows: at market, until: step_time > 10}
  carry_home: {<<: *carry, to: home, shows: on the way home}
