"""The facts that an expectation can name. A group is a player, an archetype or a faction."""

from warhost.rules.facts import Facts


class Fact(Facts):
    TIME = "s", "Since the run began"
    NEWS = "count", "Items told so far"
    ANOMALIES = "count", "Found so far"
    ALIVE = "count", "Living members", "group"
    HEALTH = "0..1", "Their mean health, the dead counting as 0", "group"
    LIFETIME = "s", "The mean time that its members have been alive", "group"
    SPEED = "m/s", "The mean of its living members, in the latest tick", "group"
    RETREATING = "count", "Members whose action is marked `retreats` or `surrenders`", "group"
    LEADING = "count", "Members who lead a squad", "group"
    STANCE_CHANGES = "count", "The most times that one has begun or ceased to retreat", "group"
    BARKS = "count", "Things that its members have said so far", "group"
    SPACING = "m", "Between the two living members who are closest; vast with fewer", "group"
    SPAN = "m", "The diagonal of the box that holds its living members", "group"
    BREADTH = "m", "The north to south side of that box", "group"
    SHOWING = "count", "Living members with this intent", "group, intent"
    INSIDE = "count", "Living members within this place", "group, place"
    DISTANCE = "m", "From the middle of this place, on average over the living", "group, place"
    USED = "count", "Times so far that its members have used this ability", "group, ability"
    UNDER = "count", "Living members under this timed effect", "group, effect"
    FLAGGED = "count", "Living members with this flag, or all if the world has it", "group, flag"
    IN_PHASE = "count", "Living members in this phase", "group, phase"
    PERSONALITY = "count", "Living members with this personality", "group, personality"
    ADVISED = "count", "Members whose squad favours this play for having done best", "group, play"
    TARGETING = "count", "Members of the first whose target is one of the second", "group, group"
    THREAT = (
        "threat",
        "The most that one of the first holds against one of the second",
        "group, group",
    )
    NEAREST = (
        "m",
        "Between the two groups where they are closest; vast if one is dead",
        "group, group",
    )
    FARTHEST = (
        "m",
        "From the second group to the member of the first who is furthest from it",
        "group, group",
    )
    DEATHS = "count", "Of its members, so far", "group"
    DEATHS_IN = "count", "Of its members within this place, in the last minute", "group, place"
    KILLS = "count", "Of the second group's members by the first's, so far", "group, group"
    OWNS = "true/false", "The faction owns this site", "faction, place"
    SITES = "count", "Sites that the faction owns", "faction"
    AT_WAR = "true/false", "The two are enemies now", "faction, faction"
    PURSUING = "count", "The faction's goals of this name that have squads", "faction, goal"
    AIMED_AT = "count", "Those of them whose spot is within this place", "faction, goal, place"
    SENT = (
        "count",
        "Living members of the squads of those goals within this place",
        "faction, goal, place",
    )
    TURNS = "count", "Times so far that its history has taken this turn", "faction, turn"
    TOLD = "count", "Times so far that this story, or this hook's news, has been published", "story"
    HOLDS = "count", "Quests of this name that the player holds", "player, quest"
    ENDED = (
        "count",
        "Times that they have been told of a quest's end, for this reason",
        "player, ending",
    )
    REPUTATION = "number", "What the player has earned with the faction", "player, faction"


OF_WAR = {Fact.OWNS, Fact.SITES, Fact.AT_WAR, Fact.PURSUING, Fact.AIMED_AT, Fact.SENT, Fact.TURNS}
OF_STORY = {Fact.TOLD, Fact.HOLDS, Fact.ENDED, Fact.REPUTATION}
