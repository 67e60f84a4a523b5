# A turn in the war weighs 20 or more, a fight about 5, and a sighting less.
voices:
  herald:
    values:
      # News from close by comes first, and it sours with age.
      near: 1 / (1 + distance / 150)
      fresh: near * linear(age, 90, 20)
      lasting: near * linear(age, 420, 60)
      threat: (hostile or dangerous) and not (has_trait(scout) or has_trait(predator))
      weight_of_arms: sqrt(size / 8)
      beast: has_trait(predator) and headcount == 1
      # What became of those whom it has lately told of is worth knowing, however few they are.
      sequel: told_time < 240
      # When little is happening, less makes news.
      many: 12 if lull < 30 else 3
      soldiers: (threat or friendly) and not (has_trait(traveller) or has_trait(settler) or expendable)
      # A fight that never ends is news only now and then.
      notable: not expendable or told_time > 900
    stories:
      # The enemy's movements.
      march:
        on: marching
        allow: threat and size >= many and came > 20 and told_time > 15 * many and not expendable
        weight: 1.5 * weight_of_arms * fresh
        phrases:
          - "{{ them }} are on the march {{ where }}."
          - "{{ band }} has been seen on the move {{ where }}, {{ number }} strong."
          - "Look out for {{ band }}, last seen passing {{ where }}."
      gathering:
        on: gathered
        allow: threat and size >= 4 and not expendable
        weight: 4 * weight_of_arms * fresh
        phrases:
          - "The {{ faction }} have gathered {{ where }}, {{ number }} of them."
          - "{{ them }} are lying up {{ where }}."
          - "Keep clear of {{ band }} that has halted {{ where }}."
      moving:
        on: moved
        allow: threat and size >= 4 and not expendable
        weight: 4 * weight_of_arms * fresh
        phrases:
          - "The {{ faction }} have moved: {{ number }} of them now stand {{ where }}."
          - "{{ band }} has shifted its ground, and is now {{ where }}."
      regrouping:
        on: regrouped
        allow: threat and size >= (3 if sequel else many) and not expendable
        weight: 5 * weight_of_arms * fresh
        phrases:
          - "The {{ faction }} have regrouped {{ where }}."
          - "{{ them }} have found their courage again, and stand {{ where }}."
      cutting_off:
        on: [marching, gathered, moved]
        allow: threat and pursuing(cut_off) and size >= 3 and told_time > 90
        weight: 9 * fresh
        phrases:
          - "{{ them }} mean to cut off our retreat! They are {{ where }}."
          - "Mind the way home: {{ band }} is out to bar it, and is {{ where }}."
      their_relief:
        on: marching
        allow: threat and pursuing(relieve) and size >= 3 and told_time > 90
        weight: 8 * fresh
        phrases:
          - "{{ them }} are coming to the aid of those we beat. They are {{ where }}."
          - "Beware: the {{ faction }} we beat have {{ band }} coming to their aid. It is {{ where }}."
      caravan:
        on: marching
        allow: friendly and has_trait(traveller) and bands == 1 and distance < 70 and lull >= 20 and told_time > 120
        weight: 0.5 * fresh
        phrases: ["{{ band }} is on the road {{ where }}, and would be glad of company.", "{{ band }} has been seen on its way {{ where }}."]
      our_relief:
        on: marching
        allow: friendly and (pursuing(relieve) or pursuing(defend)) and size >= many and told_time > 120
        weight: 3 * fresh
        phrases:
          - "{{ them }} are marching to the trouble {{ destination }}."
          - "Help is on its way to those {{ destination }}: {{ band }}, {{ number }} strong."

      # Fighting.
      attack:
        on: fighting
        allow: threat and against_us and size >= (2 if expendable else min(4, many) if distance < 70 else many) and notable and told_time > 45
        weight: (2 if expendable else 5) * weight_of_arms * fresh
        phrases:
          - "{{ them }} are fighting the {{ enemy }} {{ where }}!"
          - "To arms! The {{ enemy }} are at blows with {{ band }} {{ where }}."
          - "Fighting has broken out {{ where }}, between the {{ enemy }} and {{ them }}."
      ambush:
        on: fighting
        allow: friendly and has_trait(traveller) and lull >= 20 and told_time > 60
        weight: 3 * fresh
        phrases: ["{{ band }} is beset by {{ enemy }} {{ where }}!", "The {{ enemy }} have waylaid {{ band }} {{ where }}."]
      raid:
        on: raiding
        allow: against_us and not prey_is(scout) and times == 1
        weight: 12 * lasting
        phrases:
          - "{{ band }} has fallen on {{ prey }} {{ where }}. Travellers, beware."
          - "The {{ faction }} have been killing {{ prey }} {{ where }}."
      raids:
        on: raiding
        allow: against_us and not prey_is(scout) and times > 1
        weight: (12 + times + min(ally_influence(waylaid), 5)) * lasting
        phrases:
          - "The {{ faction }} strike again{{ ' and again' if times > 2 else '' }} {{ where }}: that is {{ times_number }} raids on {{ prey }} now. Go another way."
          - "More {{ prey }} lie dead {{ where }}. The {{ faction }} have raided there {{ 'twice' if times == 2 else times_number ~ ' times' }}."
      rout:
        on: routed
        allow: soldiers and size >= (min(6, many) if sequel else many) and told_time > 2.5 * many
        weight: 6 * weight_of_arms * fresh
        phrases:
          - "{{ band }} has broken before the {{ enemy }} {{ where }}, and is running for home."
          - "The {{ enemy }} have put {{ band }} to flight {{ where }}."
      fall:
        on: wiped_out
        allow: (soldiers or friendly and not expendable) and headcount >= 3
        weight: 7 * lasting
        phrases:
          - "{{ band }} has been wiped out. The last fell {{ where }}."
          - "{{ band }} has met its end {{ where }}, and not one got away."

      # Sites.
      siege:
        on: besieging
        allow: soldiers and against_us and size >= (5 if can_fall else 12)
        weight: 15 * weight_of_arms * fresh
        phrases:
          - "{{ them }} are besieging {{ site }}!"
          - "{{ site }} is beset by {{ band }}, {{ number }} strong."
      assault:
        on: besieging
        allow: soldiers and friendly and can_fall and size >= 8
        weight: 8 * fresh
        phrases:
          - "{{ them }} are storming {{ site }}."
          - "The {{ faction }} have laid siege to {{ site }}, {{ number }} strong."
      siege_lifted:
        on: relieved
        allow: friendly and told_time < 600
        weight: 14 * fresh
        phrases:
          - "{{ site }} has held. The {{ enemy }} are gone from its gates."
          - "The {{ enemy }} have been turned back from {{ site }}."
      site_lost:
        on: captured
        travels: true
        allow: not friendly
        weight: 30 * lasting
        phrases:
          - "{{ site }} has fallen to the {{ faction }}."
          - "The {{ faction }} have taken {{ site }} from the {{ enemy }}."
      site_won:
        on: captured
        travels: true
        allow: friendly
        weight: 30 * lasting
        phrases:
          - "Victory! The {{ faction }} have won {{ site }} from the {{ enemy }}."
          - "{{ site }} is ours: the {{ faction }} have driven out the {{ enemy }}."
      site_razed:
        on: razed
        travels: true
        weight: 25 * lasting
        phrases: ["The camp of the {{ faction }} at {{ site }} lies in ashes.", "{{ site }} has been razed, and the {{ faction }} hold it no longer."]
      camp:
        on: founded
        weight: 20 * lasting
        phrases: ["The {{ faction }} have made a camp at {{ site }}.", "Smoke rises at {{ site }}: the {{ faction }} have settled there."]

      # Between factions.
      treaty:
        on: agreed
        travels: true
        allow: not deal_is(tribute)
        weight: 25 * lasting
        phrases:
          - "The {{ faction }} have offered the {{ enemy }} terms, and the {{ deal }} is sworn."
          - "The {{ faction }} and the {{ enemy }} have shaken hands on their {{ deal }}."
      tribute:
        on: agreed
        allow: deal_is(tribute)
        weight: 25 * lasting
        phrases: ["The {{ faction }} demanded tribute, and the {{ enemy }} have paid for their peace."]
      refusal:
        on: refused
        allow: told_time > 300
        weight: 10 * lasting
        phrases:
          - "The {{ enemy }} sent envoys to talk of {{ deal }}. The {{ faction }} have sent them packing."
          - "The {{ faction }} have refused the {{ enemy }}: there will be no {{ deal }}."
      war:
        on: declared
        travels: true
        weight: 30 * lasting
        phrases: ["The {{ faction }} have declared war on the {{ enemy }}!"]
      treaty_over:
        on: lapsed
        weight: 22 * lasting
        phrases: "The {{ 'peace' if deal == 'tribute' else deal }} between the {{ faction }} and the {{ enemy }} has run out."

      # Beasts.
      beast_displaced:
        on: displaced
        allow: dangerous and has_trait(predator)
        weight: (25 if beast else 2) * lasting
        phrases: ["{{ band }} has left its lair, and has come to ground {{ where }}.", "{{ band }} has made a new home {{ where }}."]
      beast_passing:
        on: marching
        allow: dangerous and beast and told_time > 120
        weight: 12 * fresh
        phrases: ["{{ band }} is abroad! It was seen {{ where }}.", "Get indoors! {{ band | capitalize }} has passed {{ where }}."]
      beast_home:
        on: home
        allow: dangerous and beast and came > 60
        weight: 15 * lasting
        phrases: ["{{ band }} is back in its lair {{ where }}."]
      livestock:
        on: raiding
        allow: prey_is(livestock)
        weight: 26 * lasting
        phrases: ["{{ band }} is feasting on the {{ prey }} {{ where }}!", "{{ band }} has been at the {{ prey }} {{ where }}."]
      herd:
        on: displaced
        allow: has_trait(grazer) and size >= 3 and told_time > 900
        weight: 0.3 * fresh
        phrases: ["{{ band }} has come to graze {{ where }}."]

      deed:
        on: deed
        weight: 20 * lasting
        phrases:
          - "{{ heroes | listed('and') }} {{ heroes | plural('has', 'have') }} {{ deed }}."
          - "Raise a cup to {{ heroes | listed('and') }}, who {{ heroes | plural('has', 'have') }} {{ deed }}."

    # What it passes on, when asked, of its faction's goals.
    demands:
      defend: "The {{ faction }} call every blade to the defence of {{ site }}."
      relieve: "The {{ faction }} want help for those who were beaten {{ where }}."
      conquer: "The {{ faction }} mean to take {{ site }}, and ask you to march with them."
      patrol: "The {{ faction }} want the way kept safe {{ where }}."
      settle: "The {{ faction }} want their settlers seen safely to {{ site }}."
      trade: "The {{ faction }} need the way to {{ site }} kept open."

  officer:
    extends: herald
    stories:
      march: {phrases: ["Scouts report {{ them }} on the march {{ where }}.", "Enemy column {{ where }}. We count {{ number }}."]}
      gathering: {phrases: ["Scouts count {{ them }} drawn up {{ where }}.", "The {{ faction }} have mustered {{ where }}. We count {{ number }}."]}
      attack: {phrases: ["We are engaged with {{ them }} {{ where }}.", "Contact {{ where }}: {{ them }}, against the {{ enemy }}.", "The {{ enemy }} have met {{ them }} {{ where }}."]}
      siege: {phrases: ["{{ them }} are at the gates of {{ site }}. Stand to!", "{{ site }} is under siege. We count {{ them }}."]}
      herd: null

  # Cares for the herd and the home fields, and leaves the war to others.
  rustic:
    extends: herald
    values: {near: distance < 40 or has_trait(predator) or has_trait(grazer)}
    stories:
      livestock: {phrases: ["My {{ prey }}! {{ band | capitalize }} is eating my {{ prey }} {{ where }}!", "{{ band }} has had more of my {{ prey }} {{ where }}. Will nobody help?"]}
      beast_displaced: {phrases: ["{{ band }} has come down {{ where }}, and it means to stay.", "As I live, {{ band }} has bedded down {{ where }}."]}
