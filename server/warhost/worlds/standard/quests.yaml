quests:
  keep_clear:
    on: [marching, gathered, moved, regrouped]
    aim: avoid
    allow: dangerous and match >= 6 and age < 90 and not expendable
    weight: 1
    title: Keep clear of the {{ faction }}
    text: "{{ band }} was seen {{ where }}. It is more than you can fight, so give it a wide berth."
    takes: 3m

  break_warband:
    on: [gathered, moved, regrouped, raiding, fighting]
    aim: defeat
    allow: dangerous and size >= 3 and match > 0 and age < 90 and not expendable
    weight: (2 + times) / (1 + distance / 150)
    title: Break the {{ faction }}
    text: "{{ them }} were seen {{ where }}. Kill them or put them to flight."
    deed: broken {{ band }} that was {{ where }}
    reward: {gold: 10 + 15 * match}
    reputation: 2 + match

  defend_site:
    on: besieging
    aim: drive_off
    allow: against_us and dangerous and size >= 3 and age < 60 and not expendable
    weight: 10
    title: Defend {{ site }}
    text: "{{ them }} are besieging {{ site }}. Drive them off before it falls."
    deed: lifted the siege of {{ site }}
    radius: 50
    reward: {gold: 20 + 20 * match}
    reputation: 5 + match
    then: {supplies: {gold: 40}}

  # Once it is done, caravans forget their dead there and come that way again.
  patrol_road:
    on: raiding
    aim: clear
    allow: against_us and dangerous and prey_is(traveller) and age < 180
    weight: 3 + times
    title: Make the way safe
    text: The {{ faction }} have been killing {{ prey }} {{ where }}. Clear the place, and stand watch over it.
    deed: made the way safe {{ where }}
    takes: 90s
    reward: {gold: 15 + 10 * match}
    reputation: 2 + times
    then: {clears: waylaid}

  escort_caravan:
    on: marching
    aim: escort
    allow: friendly and has_trait(traveller) and bands == 1 and distance < 70 and to_go > 120 and age < 30
    weight: 2
    title: Escort {{ band }}
    text: "{{ band }} is on the road {{ where }}. Keep with it until it is safely in."
    deed: seen {{ band }} safely along the road
    offered_for: 90s
    takes: 30s
    radius: 15
    difficulty: 1 + min(ally_influence(waylaid), 3)
    reward: {gold: "20 + 10 * min(ally_influence(waylaid), 3)"}
    reputation: 2
    then: {supplies: {gold: 20}}

  scout_camp:
    on: [founded, captured]
    aim: scout
    allow: dangerous and age < 600
    weight: 2
    title: Scout {{ site }}
    text: The {{ faction }} hold {{ site }}. Go and count them; what you see, we shall know.
    deed: spied out {{ site }}
    takes: 5s
    difficulty: 1 + distance / 150
    reward: {gold: 10 + distance / 10}
    reputation: 2

  # Once it is done, a beast with a lair shuns the place for a good while.
  save_livestock:
    on: [raiding, displaced]
    aim: drive_off
    allow: dangerous and has_trait(predator) and (prey_is(livestock) or distance < 45) and age < 120
    weight: 8
    title: Drive off {{ band }}
    text: "{{ band }} is {{ where }}, and the herd is not safe. Hurt it badly enough and it will go."
    deed: driven {{ band }} away from the herd
    radius: 55
    reward: {gold: 20 + 20 * match}
    reputation: 5 + match
    then: {marks: {hunters: 2}}
