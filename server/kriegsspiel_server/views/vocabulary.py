"""The single words and phrases that differ by scale. Longer texts are the narrator's."""

from collections.abc import Mapping

from attrs import frozen

from kriegsspiel_shared.rulebook.rulebook import Rulebook, Scale


@frozen
class Vocabulary:
    unidentified: str = "troops"
    army: str = "army"
    defeat: str = "An army breaks, and loses, when {share} lost or broken."
    shares: Mapping[int, str] = {50: "half its men are"}
    """The percentages that have words of their own. Any other is `share`."""
    share: str = "{percent}% of its men are"
    is_beaten: str = "has broken"
    ends: str = "The battle ends"
    parley: str = "goes under a flag of truce"


_VOCABULARIES = {
    Scale.BATTLE: Vocabulary(),
    Scale.CAMPAIGN: Vocabulary(ends="The campaign ends"),
    Scale.SKIRMISH: Vocabulary(
        unidentified="someone",
        army="party",
        defeat="A side loses when {share} of it are down.",
        shares={66: "two thirds"},
        share="{percent}%",
        is_beaten="is out of the fight",
        ends="Time runs out",
        parley="will be shouted",
    ),
}


def vocabulary(rules: Rulebook) -> Vocabulary:
    return _VOCABULARIES[rules.scale]
