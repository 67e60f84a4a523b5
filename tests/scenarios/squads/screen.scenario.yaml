include: ../sides.yaml
# Two camps alike but for their tactics, and at each a knight and a ranger who go for the healer.
map: {width: 300, height: 100}
landmarks: {Camp: {at: [70, 50]}, Road: {at: [45, 50]}, Den: {at: [230, 50]}, Path: {at: [205, 50]}}
archetypes:
  screened: {extends: healer, brain: steady_healer}
  unscreened: {extends: screened}
  knight: {health: 1500}
  ranger: {health: 1000}
brains: {steady_healer: {extends: healer, values: {retreat_chance: 0}}}
tactics: {warband: {plays: {pull_back: null, raid: null}}}
spawns:
  - {at: Camp, spread: 3, squad: {zealot: 5, screened: 1}}
  - {at: Den, spread: 3, squad: {zealot: 5, unscreened: 1}, tactics: mob}
scenario:
  lasts: 30s
  runs: 10
  players:
    Ada: {at: Road, class: tank, script: [{use: screened}]}
    Bo: {at: Road, class: ranged, script: [{use: screened}]}
    Cy: {at: Path, class: tank, script: [{use: unscreened}]}
    Di: {at: Path, class: ranged, script: [{use: unscreened}]}
  expect:
    - {says: Guards take up posts, that: "showing(zealot, guarding) >= 3 and showing(screened, sheltering)", holds: ever}
    - {says: The screened healer lives much longer, that: lifetime(screened) > 1.5 * lifetime(unscreened), in_runs: 80%}
