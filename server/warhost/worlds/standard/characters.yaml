# An archetype lists the personalities that it may have. Each newborn takes one, by weight.
personalities:
  steady: {weight: 10}
  bold:
    weight: 4
    modifiers: [{when: has_trait(militarist), factor: 2}, {when: stat(courage) > 0, factor: 3}]
    stats: {courage: 0.12, caution: -0.6}
    voice: fierce
  timid:
    allow: stat(courage) <= 0 and not has_trait(berserker)
    weight: 3
    stats: {courage: -0.12, caution: 0.5, curiosity: -1}
    voice: nervous
  cunning:
    allow: not has_trait(berserker)
    weight: 3
    flags: stalks
    stats: {caution: 0.5}
  savage:
    allow: has_trait(militarist) or has_trait(berserker)
    weight: 3
    modifiers: [{when: has_trait(berserker), factor: 10}]
    flags: merciless
    stats: {courage: 0.05, caution: -0.7}
    voice: fierce
  nosy: {weight: 3, stats: {curiosity: 6}}
  grumpy: {weight: 3, stats: {temper: 6}, voice: gruff}

voices:
  plain:
    barks:
      challenge: [Who goes there?, That's far enough., "I see you, stranger."]
      charge: [At them!, Forward!, "Cut the {{ enemy }} down!"]
      special: [Take this!]
      help: [To me! To me!, I need help here!]
      waver: [I don't like this., We can't keep this up.]
      retreat: [Fall back!, Give ground!, Pull back!]
      cover: [Find cover!, Get down!]
      terror: [Run!, Save yourselves!]
      surrender: [I yield!, Enough! I yield!]
      rally: [Stand fast!, "Back in line, all of you!", To me! Hold!]
      leader_down: [We've lost our leader!, Who leads us now?]
      lost: [Where did they go?, They were just here.]
      cover_me: [Cover me!, Moving up! Cover me!]
      covering: [I've got you covered!, Keep their heads down!]
      form_up: [Form up!, Shields together!]
      flank: [Take them in the side!, Go round! Go round!]
      raid: [Never mind him! Get the healer!, The ones at the back!]
      protect: [Guard the healer!, Don't let them through!]
      focus: [That one! All together!, Bring that one down!]
      pull_back: [Close ranks and fall back!, "Back, slowly! Stay together!"]
      spring: [Now!, Up and at them!]
      victory: [One down., Who's next?]
      curious: [What was that?, What's going on over there?]
      annoyed: [Take it somewhere else!, Not again.]
      afraid: [I want no part of this., Time to go home.]
  fierce:
    extends: plain
    barks:
      challenge: [Come closer. I dare you., Fresh meat.]
      charge: ["Death to the {{ enemy }}!", Leave none standing!, Mine!]
      waver: [Is that all you have?]
      retreat: [This isn't over!, I'll be back for you!]
      leader_down: [You'll pay for that!]
      victory: [Weak!, Bring me another!]
  nervous:
    extends: plain
    barks:
      challenge: [Is someone there?, Stay back! I mean it!]
      charge: [You first. I'm right behind you.]
      waver: [We're all going to die., I never wanted to come.]
      terror: [Not me! Not me!, Let me out of here!]
      surrender: ["Please, I have a family!", Mercy!]
      afraid: ["Oh no. Oh no, no, no.", Somebody fetch the guard!]
  gruff:
    extends: plain
    barks:
      annoyed: [Some of us have work to do!, Mind my fence!, "Every week, the same racket."]
