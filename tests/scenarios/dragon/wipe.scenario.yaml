# Two who can hurt it and cannot outlast it.
include: lair.yaml
abilities: {arrow: {damage: 200}}
players: {respawn: 10m}
scenario:
  lasts: 60s
  players:
    Ada: {at: Ledge, class: ranged, script: [{use: dragon}]}
    Bo: {at: Ledge, class: ranged, script: [{use: dragon}]}
  expect:
    - {that: "in_phase(dragon, brooding) and alive(whelp) == 4", holds: ever}
    - {that: not alive(players)}
    - says: After the wipe it is whole, at home, in its first phase and alone
      that: health(dragon) == 1 and inside(dragon, 'High Cave') and in_phase(dragon, proud) and not alive(whelp)
