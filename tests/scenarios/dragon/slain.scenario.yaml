include: lair.yaml
scenario:
  lasts: 150s
  players:
    Tank:
      at: High Cave
      class: tank
      script:
        - {use: dragon}
        - {every: 6.5s, use: dragon, ability: taunt}
        - {when: 3s, every: 5.5s, use: dragon, ability: sweep}
        - {when: 6s, every: 31s, use: Tank, ability: shield_wall}
    Healer:
      at: Ledge
      class: healer
      script: [{every: 1.5s, use: players, pick: weakest}, {when: 4.2s, every: 12.5s, use: Tank, ability: ward}]
    Ada: &archer
      at: Ledge
      class: ranged
      script: [{when: 2s, every: 1s, use: brood}, {when: 6.5s, every: 9s, use: dragon, ability: aimed_shot}]
    Bo: *archer
    Cy: *archer
  expect:
    - {says: It begins proud and alone, that: "in_phase(dragon, proud) and not alive(whelp)", holds: always, until: 10s}
    - {says: It calls its whelps, that: "in_phase(dragon, brooding) and alive(whelp) == 4", holds: ever}
    - {says: And at the last it rampages, that: "in_phase(dragon, desperate) and showing(dragon, spent)", holds: ever}
    - {says: A party of five can slay it, that: not alive(brood) and barks(dragon) >= 3, in_runs: 60%}
