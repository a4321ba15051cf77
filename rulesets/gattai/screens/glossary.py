"""The game's terms, in our own words. A key lists its spellings, the heading first."""

TERMS = {
    "AC": "What a direct-fire weapon must roll to hit: 10, the pilot's Piloting ranks, armor, size and any stunt.",
    "Arc, arcs": "Forward and aft are 60 degrees wide, port and starboard 120 (house default). A weapon fires into "
    "the arc that it is mounted in, a turret into any, and a humanoid's weapons into any but aft.",
    "Critical damage, critical": "A natural 20 that reaches the hull damages a random system. So does each fifth of "
    "the hull that is lost. Damage from gunnery takes hold when the phase ends.",
    "Disabled": "At 0 Hull Points a ship drifts at half speed. Damage beyond twice its Hull Points destroys it.",
    "Free attack, free attacks": "Flying through an enemy's hex lets it fire one direct-fire weapon into your aft "
    "quadrant, if it has a gunner.",
    "Gattai Transform, ready to combine": "Every ship of the team flies to one hex and rolls Piloting against 10 + 1.5 "
    "times its tier + 5 for each glitching system. House default: all must pass in one round.",
    "Glitching": "Actions that use the system take -2.",
    "Held shield": "A humanoid can hold all its Shield Points in an empty hand, toward forward, port or starboard. "
    "House default: the other quadrants then have none.",
    "Helm order, helm phase": "Pilots roll Piloting each round. The lowest moves first, and fires first.",
    "Malfunctioning": "Actions that use the system take -4, and push actions are barred. If it is the power core, "
    "all other actions take -2.",
    "Minor action, minor actions": "Glide and Snap Shot come on top of your own action, if no pilot or no gunner acts.",
    "Push, push actions": "An action that needs its system to be no worse than glitching. Every stunt is one.",
    "Quadrant, quadrants": "An attack comes off the shield that faces the attacker, and the rest goes to the hull.",
    "Range": "An increment is 5, 10 or 20 hexes for short, medium or long range. Each after the first brings -2.",
    "Resolve Points, RP": "Each action that needs 6 or 12 ranks or levels costs one.",
    "Shield Block": "The shield arm's pilot, if they have not acted, can roll against a hit from another quadrant to "
    "get the shield in its way. Pass or fail, the shield then faces that quadrant.",
    "TL": "What a tracking weapon must roll to hit. It is like AC, with countermeasures in place of armor.",
    "Tracking": "A shot that meets TL flies its speed toward the target, and rolls again each round until it arrives.",
    "Turn distance": "How many hexes a ship must fly straight before each turn of 60 degrees.",
    "Twin Pilots": "Both legs' pilots may roll, and one success is enough. It takes two failures by 5 for a penalty.",
    "Wrecked": "Actions that use the system fail, except repairs and minor actions. If it is the power core, all "
    "other actions take -4.",
}
