# A farm lies open. But an enemy as strong as the army waits for it to leave the town unguarded.
map: {width: 300, height: 60}
landmarks:
  Watch: {at: [15, 30]}
  Town: {at: [110, 30]}
  Farm: {at: [280, 30]}
players: {start: Farm}
factions:
  red: {base: Town, strategy: marshals, hostile_to: blue, cheats: {sight: true}}
  blue: {base: Watch, strategy: lurkers, cheats: {sight: true}}
sites:
  Town: {can_fall: true, worth: 6}
  Farm: {owner: blue}
strategies:
  lurkers:
    extends: conquerors
    deals: {truce: null, alliance: null, tribute: null, betrayal: null}
    goals: {conquer: {allow: is_theirs and enemy_support == 0, needs: 0}, defend: null, garrison: null}
spawns:
  - {faction: red, at: Town, count: 2, respawn: never, squad: {soldier: 6}}
  - {faction: blue, at: Watch, count: 2, respawn: never, squad: {soldier: 6}}
scenario:
  lasts: 4m
  runs: 2
  expect:
    - {says: It does not take the bait, that: "not inside(red, Farm) and owns(red, Town)", holds: always}
    - {says: It stands by in the town, that: "aimed_at(red, concentrate, Town) == 1"}
