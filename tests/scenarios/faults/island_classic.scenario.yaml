include: island.scenario.yaml
archetypes: {zealot: {brain: classic}}
