include: band.yaml
abilities: {jab: {damage: 27, range: 3, cooldown: 1s}}
archetypes: {adventurer: {abilities: jab}, orc: {shield: 0}}
hooks:
  # The guards come out, and Ada is kept from finishing it.
  nearly_dead: {on: hurt, who: orc, when: health < 0.11, do: [{spawn: guards}, {apply: stunned, to: target}]}
effects: {stunned: {lasts: 20s}}
scenario:
  players:
    Ada: {at: Fort, script: [{when: 10s, accept: break_warband}, {when: 11s, use: orc}]}
  expect:
    - {says: Ada holds the quest, that: "holds(Ada, break_warband)", holds: ever}
    - {says: She deals nine tenths of the damage, that: "0 < health(orc) < 0.11 and not used(guard, sword)", holds: ever, then: true}
    - {says: A guard lands the last blow, that: "kills(guard, orc) == 1"}
    - {says: "She is credited, once", that: "ended(Ada, done) == 1 and reputation(Ada, wardens) == 7"}
