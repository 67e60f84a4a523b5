# The standard library. Every world is laid over it, and may change or remove any of it.
include: [abilities.yaml, units.yaml, brains.yaml, learners.yaml, characters.yaml, hooks.yaml, tactics.yaml, strategies.yaml, tasks.yaml, economies.yaml, habitats.yaml, voices.yaml, quests.yaml, sieges.yaml]

# Each entry of a section starts from that section's defaults.
defaults:
  abilities: {range: 2, cooldown: 1s}
  archetypes:
    {health: 100, speed: 4, sight: 18, hearing: 22, recovery: 0.04, energy: 100, energy_regen: 5, brain: soldier, role: front}
  brains: {think: 200ms, calm_after: 6s, composure: 12s}
  economies: {stores: 2000, tactics: warband, spread: 3, policies_last: 3m, pick: weighted, hold: 1m}
  effects: {lasts: 5s}
  givers:
    voice: herald
    archetype: crier
    respawn: 20s
    earshot: 12
    hears: {within: 200, after: 2s, speed: 10}  # word travels at this many m/s
    quests: [keep_clear, break_warband, defend_site, patrol_road, escort_caravan, scout_camp, save_livestock]
  habitats: {think: 15s, reach: 32, range: 100}
  influence: {half_life: 10s, spread: 24}
  landmarks: {radius: 5}
  quests:
    {offered_for: 4m, lasts: 10m, takes: 0s, radius: 25, share: 0.7, credit: 0.1, shared_within: 100, needs_reputation: 0, difficulty: match, reputation: 0}
  sites: {radius: 14, overrun: 4, falls_after: 15s, worth: 1}
  spawns: {spread: 3, respawn: 1m, tactics: warband}
  strategies:
    think: 5s
    site_size: 24
    memory: 4m          # the half-life of a sighting
    hindsight: 5m       # for which defeats and failures are remembered
    forgives: 10m       # the half-life of a grudge
    resents: {death: 0.03, site: 1.5, refusal: 0.3, betrayal: 3}
    steadiness: 3m      # the least time between two changes of temperament
    urgency: 1.5        # a goal may take the squads of one that it outweighs by this factor
    foresight:          # off, until it names a `search`
      horizon: 2m
      reacts: 30s
      effort: 30000
      caution: 1.5
      expects: army_strength * min(enemy_sites / camps, 1) * (1 - 0.5 * fortune)
      site_worth: army_strength / (camps + enemy_sites + 1)
      inertia: 0.08
  tactics:
    think: 250ms
    calm_after: 3s
    earshot: 30
    retry_after: 20s
    longest_flank: 70
    longest_vacancy: 10m
    ambush_distance: 5
    merge_below: 0.6
    gives_aid: true
    evaluation: playout
    fallback: nok_av
    # Whom focus fire is for: those who do most for their side and will take least killing.
    marks: >-
      (target_dps + target_healing) / (target_health * target_max_health + 20)
      * (0 if target_retreating else 1) * (1.3 if target_is_current else 1) * (1 + target_after_ward)
    march: {formation: column, pace: 0.75, spacing: 1.6, wait_beyond: 10, waiting_pace: 0.3, arrive_within: 4}
  voices:
    pause: 20s
    repeat_after: 5m
    near: 20
    bark_pause: 12s
    bark_gap: 2s
    bearings: [north, north-east, east, south-east, south, south-west, west, north-west]
    numbers: ["no", one, two, three, four, five, six, seven, eight, nine, ten, eleven, twelve]
    middle: the heart of the land
    them: "{{ number }} {{ size | plural('of the ', '') }}{{ faction }}"
    band: "{{ 'a host' if size > 16 else 'a band' }} of {{ faction }}"
    npc: "the {{ archetype }}"
    where: >-
      {% if not bearing %}at {{ landmark }}
      {%- elif inside %}on the {{ bearing }} side of {{ landmark }}
      {%- else %}{% if distance >= 20 %}{{ distance }} paces {% endif %}{{ bearing }} of {{ landmark }}{% endif %}
      {%- if second_bearing and not second_inside %}, {{ second_bearing }} of {{ second_landmark }}
      {%- elif second_is_long %}, along {{ second_landmark }}{% endif %}
    afar: "Word has come from {{ shard }}. {{ news }}"
    old_after: 60s
    old:
      - "This is {{ 'a minute or so' if minutes == 1 else number ~ ' minutes' }} old, mind. {{ news }}"
      - "{{ news }} That was {{ 'about a minute' if minutes == 1 else number ~ ' minutes' }} ago."
      - "{{ news }} The word is {{ 'a minute or so' if minutes == 1 else number ~ ' minutes' }} old."

physics:
  spacing: 1            # bodies closer than this push each other apart
  push: 2               # m/s at one metre, and more as they close
  global_cooldown: 1s   # between two abilities of one body
  recover_after: 8s     # unhit for this long, it regains health
  corpses_last: 10s
  barred_pace: 0.25     # of one who walks into an enemy's shield
  from_behind: 1.3      # on a blow at one who is fighting someone the other way
  from_behind_applies: outflanked
  healing_threat: 0.5   # for each point healed, shared among the NPCs that fight the patient
  threat_range: 60      # further off, an enemy drops from a threat table
  difficulty: 1       # how quickly NPCs steady their aim and see through a trick
  tricks_last: 20m    # in their memory
  search_budget: 20000  # unit actions a tick, for all searching squads together: about 1 ms
  path_budget: 4000     # cells searched a tick
  far_turns: 1

players:
  faction: players
  archetype: adventurer
  classes: {tank: knight, healer: cleric, ranged: ranger}
  start: anywhere
  spread: 3
  respawn: 5s
  linger: 30s           # after its socket drops, an avatar waits this long to be resumed
  view: 40
  limit: 5000

factions:
  players: {called: adventurers, traits: player}

grounds:
  road: {cost: 0.65}
  bridge: {cost: 0.65}
  grass: {cost: 1}
  field: {cost: 1}
  hills: {cost: 1}
  forest: {cost: 1.3}
  swamp: {cost: 2}
  water: {see_through: true}
  fence: {see_through: true}

influence:
  strength: {source: strength, half_life: 4s}
  traffic: {source: movement, trait: traveller, half_life: 90s, spread: 16}
  deaths: {source: deaths, half_life: 45s}
  threat: {source: threat, half_life: 5s, spread: 32}
  food: {source: ground, grounds: {field: 1, forest: 0.8, hills: 0.6, grass: 0.3}}
  grazing: {source: presence, trait: grazer, half_life: 1m, spread: 8}
  roads: {source: ground, grounds: {road: 1, bridge: 1}, spread: 12}
  guarded: {source: strength, half_life: 2m, spread: 40}
  losses: {source: deaths, half_life: 3m}
  graves: {source: deaths, half_life: 12m, spread: 56}
  waylaid: {source: deaths, trait: traveller, half_life: 4m, spread: 32}
  predators: {source: presence, trait: predator, half_life: 20s, spread: 32}
  visitors: {source: presence, trait: player, half_life: 15s, spread: 32}
  hunters: {source: presence, trait: player, half_life: 10m, spread: 48}
  fallen_hunters: {source: deaths, trait: player, half_life: 10m, spread: 48}
  # Above zero where a faction and its allies are the stronger.
  control: {formula: ally_influence(strength) - enemy_influence(strength)}
  tension: {formula: ally_influence(strength) + enemy_influence(strength)}
  # High where both sides are strong and neither has the upper hand.
  front_line: {formula: influence(tension) - abs(influence(control))}

traits:
  berserker: Charges in a frenzy, and fears less
  grazer: Eats the food where it stands
  livestock: Givers raise the alarm when it is eaten
  militarist: A faction that raids at longer odds
  player: What players are
  predator: Herds keep away from it
  scout: Its squad is sent to look, and not to fight
  sentry: Stands at its post instead of strolling
  settler: Its squad is sent to found camps
  traveller: Its journeys count as traffic, which draws raiders

flags:
  merciless: Strikes those who have surrendered
  stalks: Shadows an enemy whom it dare not yet attack
