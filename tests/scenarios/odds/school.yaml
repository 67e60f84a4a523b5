# What odds.yaml was trained on: `warhost train school.yaml --fights 1000 --check 100`.
include: ../sides.yaml
map: {width: 20, height: 20}
spawns: [{at: anywhere, squad: {soldier: 1, healer: 1}}]
