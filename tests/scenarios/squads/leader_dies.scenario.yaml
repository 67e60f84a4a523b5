include: ../sides.yaml
map: {width: 120, height: 30}
landmarks: {West: {at: [10, 15]}, Halfway: {at: [40, 15]}, East: {at: [100, 15], radius: 8}}
archetypes: {sergeant: {extends: soldier, rank: 1}}
effects: {doomed: {lasts: 1s, damage: 1000}}
hooks: {sniper: {on: entered, place: Halfway, who: captain, do: {apply: doomed}}}
spawns: [{at: West, spread: 2, squad: {captain: 1, sergeant: 1, soldier: 4}, patrol: [West, East]}]
scenario:
  lasts: 70s
  runs: 8
  expect:
    - {says: The captain leads until he falls, that: "leading(captain) == alive(captain)", holds: always, after: 0.4s}
    - {says: His successor is the next in rank, that: "leading(sergeant)", holds: always, after: 13s}
    - {says: Nobody freezes, that: "speed(red) > 0.8 and showing(red, patrolling) == 5", holds: always, after: 13s, until: 27s}
    - {says: The patrol carries on, that: "inside(red, East) == 5", holds: ever}
    - {says: And comes back, that: "distance(red, West) < 15", holds: ever, after: 40s}
    - {that: anomalies == 0}
