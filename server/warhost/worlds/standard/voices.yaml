voices:
  herald:
    values:
      # Fresh news from close by comes first.
      interest: linear(age, 40, 0) / (1 + distance / 200)
    stories:
      attack:
        on: engaged
        allow: hostile and against_us and size >= 2
        weight: 8 * interest
        phrases:
          - "{{ faction }} are attacking {{ enemy }} {{ where }}!"
          - "To arms! {{ size }} {{ faction }} have fallen on {{ enemy }} {{ where }}."
          - "Fighting has broken out {{ where }}, between the {{ enemy }} and {{ size }} {{ faction }}."
      ambush:
        on: engaged
        allow: friendly and has_trait(traveller)
        weight: 9 * interest
        phrases:
          - "{{ band }} is beset by {{ enemy }} {{ where }}!"
          - "{{ enemy }} have waylaid {{ band }} {{ where }}. Travellers, beware."
      march:
        on: set_out
        allow: hostile and not at_home and size >= 2
        weight: 3 * interest
        phrases:
          - "{{ band }} has set out, and was last seen {{ where }}."
          - "Scouts have seen {{ size }} {{ faction }} on the march {{ where }}."
      gathering:
        on: arrived
        allow: hostile and not at_home and size >= 2
        weight: 6 * interest
        phrases:
          - "The {{ faction }} have gathered {{ where }}."
          - "{{ size }} {{ faction }} lie in wait {{ where }}."
          - "Keep clear of {{ band }} {{ where }}."
      regrouping:
        on: arrived
        allow: hostile and at_home and size >= 2
        weight: 2 * interest
        phrases:
          - "The {{ faction }} have regrouped {{ where }}."
          - "{{ band }} is back {{ where }}."
      relief:
        on: set_out
        allow: friendly and not at_home
        weight: 4 * interest
        phrases:
          - "{{ band }} is marching to the trouble {{ destination }}."
          - "Help is on its way to those {{ destination }}: {{ band }}, {{ size }} strong."
      rout:
        on: routed
        allow: hostile or friendly
        weight: 7 * interest
        phrases:
          - "{{ band }} has broken before the {{ enemy }} and is running for home. It was last seen {{ where }}."
          - "The {{ enemy }} have put {{ band }} to flight {{ where }}."
      fall:
        on: wiped_out
        allow: (hostile or friendly) and headcount >= 3
        weight: 7 * interest
        phrases:
          - "{{ band }} has been wiped out {{ where }}."
          - "Not one is left of {{ band }} that made its stand {{ where }}."
