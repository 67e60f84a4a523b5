# What foresight.yaml was trained on: `warhost train school.yaml --fights 1500`.
# The three have the same stats, so Lanchester's law cannot tell them apart.
include: ../sides.yaml
map: {width: 20, height: 20}
spawns: [{at: anywhere, squad: {soldier: 1, zealot: 1, coward: 1}}]
