"""A forecast, as a designer would be told it."""

from warhost.strategy.ledger import Forecast


def in_words(it: Forecast) -> str:
    depth = "" if it.plies is None else f", {it.plies} tasks deep,"
    chose = " and ".join(it.chose).replace("_", " ")
    reply = f" The enemy's best reply is to {it.reply.replace('_', ' ')}." if it.reply else ""
    hopes = [f"to take {' and '.join(it.takes)}"] * bool(it.takes)
    hopes += [f"to lose {' and '.join(it.loses)}"] * bool(it.loses)
    if it.own_losses or it.enemy_losses:
        hopes += [f"to lose {it.own_losses:.0%} of its army to the enemy's {it.enemy_losses:.0%}"]
    expects = ", and ".join(hopes) or "no change"
    return (
        f"It played out {it.futures:,} futures{depth} and chose to {chose}.{reply} "
        f"It expects {expects}."
    )
