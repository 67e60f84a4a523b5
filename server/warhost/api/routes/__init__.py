"""Routes behind a token. They are `async` so as to run on the loop, between two ticks."""
