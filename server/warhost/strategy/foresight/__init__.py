"""A coarse model of the war, and two searches that play it forward to direct an army."""
