include: farm.yaml
scenario:
  players:
    Ada: {at: Millbrook}
  expect:
    - {says: Left alone it stays, that: "inside(dragon, 'Grey Peaks') and not deaths(cow)", holds: always, in_runs: 80%}
