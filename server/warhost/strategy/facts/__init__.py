"""What the rules of this tier can name. Each kind of choice sees only its own view."""
