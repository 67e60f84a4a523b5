"""From a goal to the steps that would achieve it."""
