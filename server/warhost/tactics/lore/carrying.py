"""What factions have learnt, through an edit of the world."""

import json

import numpy as np

from warhost.core.carrying import GONE, Carrier, Legend
from warhost.tactics.lore.lore import NO_SCHOOL, Lore
from warhost.tactics.lore.tables import AS_USUAL, FIGHT


def legend(lore: Lore) -> Legend:
    """A question is known by its expression, so it may be renamed."""
    return {
        "school": [json.dumps([it.faction, it.tactics]) for it in lore.schools],
        "school.questions": [list(map(str, it.spec.questions.values())) for it in lore.schools],
    }


def carry(lore: Lore, carrier: Carrier) -> None:
    """Fights with a favourite that is gone are forgotten, and a new question is unasked in all."""
    for old, school in enumerate(carrier.numbers("school").tolist()):
        if school == GONE:
            continue
        before = carrier.old["fights"][old, : carrier.old["fight_counts"][old]]
        fights, asked = np.zeros(len(before), FIGHT), carrier.was["school.questions"][old]
        fights["play"], fights["score"] = (
            carrier.renumbered("play", before["play"]),
            before["score"],
        )
        for column, question in enumerate(carrier.now["school.questions"][school]):
            if question in asked:
                fights["answers"][:, column] = before["answers"][:, asked.index(question)]
        is_studied = (fights["play"] != GONE) & lore.tables.plays["studied"][fights["play"]]
        lore.remember(school, fights[is_studied | (before["play"] == AS_USUAL)])
    # A fight under way is otherwise sized up again, as if it had just begun.
    if not carrier.differs("school", "school.questions", "play", "spawn.tactics"):
        carrier.copy("trials", "squad", foes="id")
    lore.trials["is_open"] &= lore.school_of != NO_SCHOOL
