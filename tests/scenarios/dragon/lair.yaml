include: greenvale
landmarks:
  Ledge: {at: [232, 26], in_news: false}
scenario: {runs: 3}
