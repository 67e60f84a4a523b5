"""What factions have learnt, and how it bears on one squad, as plain data."""

from typing import Any

from warhost.tactics.lore.lore import Lore
from warhost.tactics.lore.tables import AS_USUAL, Answer
from warhost.tactics.lore.tree import Fork, Tree

Report = dict[str, Any]


def describe_lore(lore: Lore | None) -> Report:
    if lore is None:
        return {"trees": []}
    trees = [
        {
            "faction": faction,
            "tactics": tactics,
            "fights": len(lore.remembered(index)),
            "remembers": spec.remembers,
            "tree": _branch(lore, list(spec.questions.items()), lore.tree(index)),
        }
        for index, (faction, tactics, spec) in enumerate(lore.schools)
    ]
    return {"trees": trees}


def _branch(lore: Lore, questions: list[tuple[str, Any]], tree: Tree) -> Report:
    if isinstance(tree, Fork):
        name, rule = questions[tree.question]
        yes, no = (_branch(lore, questions, it) for it in (tree.yes, tree.no))
        return {"question": name, "rule": str(rule), "yes": yes, "no": no}
    ranked = sorted(tree.records.items(), key=lambda it: -it[1].score)
    return {
        "plays": [
            {"play": _name_of(lore, play), "score": round(it.score, 2), "fights": it.fights}
            for play, it in ranked
        ]
    }


def _name_of(lore: Lore, play: int) -> str | None:
    plays = [name for spec in lore.tables.specs.values() for name in spec.plays]
    return None if play == AS_USUAL else plays[play]


def advice_to(lore: Lore, squad: int) -> Report | None:
    if not (trial := lore.trials[squad])["is_open"]:
        return None
    questions = lore.schools[lore.school_of[squad]].spec.questions
    path = zip(questions, trial["path"].tolist(), strict=False)
    advice: Report = {
        "favours": _name_of(lore, int(lore.squads["favourite"][squad])),
        "explores": bool(trial["explores"]),
        "kind": {name: it == Answer.YES for name, it in path if it != Answer.UNASKED},
        "fights": int(trial["precedents"]),
        "score": round(float(trial["expected"]), 2) if trial["precedents"] else None,
    }
    return advice | {"sentence": _in_words(**advice)}


def _in_words(
    favours: str | None, explores: bool, kind: dict[str, bool], fights: int, score: float | None
) -> str:
    answers = ", ".join(f"{name}: {'yes' if it else 'no'}" for name, it in kind.items())
    whom = f"this kind of party ({answers})" if kind else "parties of any kind"
    play = f"“{favours}”" if favours else "the usual choice of plays"
    record = "" if score is None else f", which has scored {score:+.2f} over {fights} fight"
    record += "s" * (fights > 1)
    said = (
        f"Against {whom}, its faction is trying out {play}{record}."
        if explores
        else f"Against {whom}, its faction has done best with {play}{record}."
    )
    return said.replace("_", " ")
