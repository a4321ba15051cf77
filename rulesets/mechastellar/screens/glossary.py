"""The game's terms, in our own words. A key lists its spellings, the heading first."""

GLOSSARY = {
    "Activation, activates": "One unit's moves and attacks for the round. The larger side starts, and sides alternate.",
    "AP": "Action Points, for each round. Every attack costs its weapon's AP, and a spare one buys an inch of Move.",
    "Armor Save, save": (
        "A d8 that reaches the unit's Armor Save plus the attack's PEN cancels a hit. Otherwise it takes full damage."
    ),
    "Blindside, blindsides, blindsided": (
        "An attack from behind, by a unit that began its activation behind the target or out of its sight. "
        "It is a tactical advantage, and the target gets no shield and no defensive fire."
    ),
    "Charge, charges": "Moving to within an inch with a melee weapon. The defender picks a Clash or defensive fire.",
    "Clash": (
        "Both roll d20 + Melee Attack, and only the winner hits. The attacker may reroll, and wins ties unless the "
        "house rules say that a tie hurts nobody. A defender with only fists is hit without a roll."
    ),
    "Defensive fire, defensive": (
        "In place of a Clash, a suit fires one defensive weapon and a Titan all of them. "
        "Then the charge hits automatically."
    ),
    "Evade": "What d20 + an attack bonus must reach to hit. It plays no part in a Clash.",
    "In melee, into a melee, into the melee": (
        "A third party's shot at either fighter has a 50% chance of going at the other. "
        "By our default, it lasts until they are over an inch apart."
    ),
    "PEN": "Penetration. It is added to the number that an Armor Save needs.",
    "Pilot Skill, dodge, dodges": (
        "A pilot has one point for each level. A point dodges a hit outright. "
        "It costs one more for each tactical advantage, and for a melee or area attack."
    ),
    "Sensors": "Enemies must deploy further away than this.",
    "Shield": (
        "By default it makes the Armor Save a d10, or a d12 for a super shield. "
        "A melee shield works only against melee weapons."
    ),
    "Tactical advantage, high ground, point blank": (
        "Each gives +2 to the attack and +1 PEN, and they stack: a blindside, high ground, "
        "and a ranged weapon within 6 inches."
    ),
}
