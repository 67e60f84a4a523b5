"""The command that each of a player's messages stands for."""

from warhost.simulation import Command
from warhost.story import errands
from warhost.world import players
from warhost_protocol import messages


def command_for(player: int, message: messages.Action) -> Command:
    match message:
        case messages.Move():
            if message.x is None or message.y is None:
                return players.Steer(player, message.dx or 0, message.dy or 0)
            return players.Move(player, message.x, message.y)
        case messages.Use():
            return players.Use(player, message.target, message.ability)
        case messages.Stop():
            return players.Stop(player)
        case messages.Talk():
            return errands.Talk(player, message.giver)
        case messages.Quest():
            return (errands.Accept if message.do == "accept" else errands.Abandon)(
                player, message.id
            )
    if message.player is None:
        return errands.LeaveParty(player)
    return (errands.Invite if message.do == "invite" else errands.JoinParty)(player, message.player)
