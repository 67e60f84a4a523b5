"""A trained network's answer to "would we win?", in place of Lanchester's."""
