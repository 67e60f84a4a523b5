"""A running shard: its clock, its sessions, and what each of them sees."""
