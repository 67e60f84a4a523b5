include: ../sides.yaml
map: {width: 200, height: 40}
landmarks: {Post: {at: [20, 20]}, Road: {at: [36, 20]}, Brush: {at: [120, 20]}, Path: {at: [136, 20]}, Onward: {at: [150, 20]}}
archetypes:
  watcher: {extends: soldier, personalities: steady, stats: {caution: 3}}
  stalker: {extends: watcher, personalities: cunning}
  adventurer: {speed: 2}
brains: {soldier: {values: {retreat_chance: 0}}}
spawns: [{at: Post, units: {watcher: 1}}, {at: Brush, units: {stalker: 1}}]
scenario:
  lasts: 12s
  players:
    Ada: {at: Road, script: [{when: 10s, use: watcher, ability: bow}]}
    Bo: {at: Path, script: [{when: 2s, move: Onward}]}
  expect:
    - {says: "Outmatched, one watches", that: "showing(watcher, watch) and speed(watcher) == 0", holds: always, after: 2.4s, until: 10s}
    - {says: Until it is attacked, that: "showing(watcher, charge) or showing(watcher, fight)"}
    - {says: A cunning one follows at a distance, that: "showing(stalker, shadow) and 10 < nearest(stalker, Bo) < 18", holds: always, after: 3s}
    - {that: "distance(stalker, Brush) > 12"}
