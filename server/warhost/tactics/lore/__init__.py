"""What a faction learns from its fights: which play works against which kind of party."""
