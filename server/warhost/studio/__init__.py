"""What the designer's page asks of a shard. Its shapes follow that page, and are not stable."""
