include: ../sides.yaml
map: {width: 200, height: 40}
landmarks: {Camp: {at: [10, 20]}, Mire: {at: [70, 20]}, Post: {at: [110, 20]}}
archetypes: {doomed: {extends: soldier}}
effects: {drowning: {lasts: 1s, damage: 1000}}
hooks: {mire: {on: entered, place: Mire, who: doomed, do: {apply: drowning}}}
spawns: [{at: Camp, count: 2, spread: 2, squad: {soldier: 2, doomed: 3}, hold: Post, respawn: 40s}]
scenario:
  lasts: 66s
  runs: 6
  expect:
    - {that: "leading(red) == 2", holds: always, after: 0.4s, until: 15s}
    - {says: Two remnants become one squad, that: "leading(red) == 1 and alive(soldier) == 4", holds: always, after: 30s, until: 55s}
    - {says: Which goes on to its post, that: "distance(soldier, Post) < 6", after: 55s, until: 55s}
    - {says: The emptied squad's fallen form it afresh at home, that: "alive(doomed) == 3 and leading(doomed) == 1"}
