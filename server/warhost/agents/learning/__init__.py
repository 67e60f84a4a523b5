"""What NPCs learn in play: better values for their own stats, and what players will do next."""
