"""One NPC: what it perceives, whom it targets, and what it decides to do."""
