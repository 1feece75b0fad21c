"""An order as it is first taken down: a step for each verb, with all that was said of it."""

from attrs import define, field

from kriegsspiel_server.language.pointing.site import Site
from kriegsspiel_server.model.conditions import Condition
from kriegsspiel_server.model.news import Friend
from kriegsspiel_server.model.orders import Manner
from kriegsspiel_server.model.player_lines import RefusalError
from kriegsspiel_shared.protocol.answer_codes import Code
from kriegsspiel_shared.rulebook.battle import Formation


@define
class Step:
    verb: str
    """A terminal of the grammar."""
    joint: str | None = None
    """What came between it and the step before, such as THEN or AND."""
    words: str = ""
    forbidden: bool = False
    negated: bool = False
    """It has a 'not' of its own, and is not forbidden by the one before it."""
    site: Site | None = None
    via: list[Site] = field(factory=list)
    across: bool = False
    """The last of its way was given with 'across' or 'over'."""
    through: bool = False
    """Or with 'through'."""
    on_axis: bool = False
    """Its way was given as an axis, which may begin behind him and end at his target."""
    round: str | None = None
    """The side by which to go."""
    source: Site | None = None
    """What followed 'from'."""
    flank: str | None = None
    limit: Site | None = None
    formation: Formation | None = None
    waits_for: Condition | None = None
    until: Condition | None = None
    implied: bool = False
    """It is only a part of the step before, and shares any time or 'if' that follows it."""
    listed: bool = False
    """It has the verb of the step before: 'take the mill and the farm'."""
    placed: bool = False
    """Its place was given with 'at' or 'in', and not with 'to'."""
    set_apart: bool = False
    """It follows a semicolon, as a ban does in a read-back."""
    picks_ground: bool = False
    """It was said to be by road, or to avoid some ground."""

    @property
    def only_leads_on(self) -> bool:
        """As in 'stop and', 'go and' or 'leave the mill and'."""
        bare = self.verb in ("HALT", "MARCH", "TURN") and not (self.site or self.via)
        leads = bare or self.gives_only_a_way or self.verb in ("QUIT", "CEASE")
        return leads and not (self.forbidden or self.until)

    @property
    def gives_only_a_way(self) -> bool:
        """As in 'advance via the ford' or 'go east', with no end to it."""
        site = self.site
        endless = site is None or site.feature == "road" or bool(site.bearing and not site.metres)
        return self.verb == "MARCH" and endless and not self.across

    @property
    def crosses(self) -> bool:
        goes_over = self.verb == "MARCH" and self.across and not (self.site and self.site.spot)
        return (self.verb == "CROSS" or goes_over) and not self.forbidden


@define
class Branch:
    """What is to be done in any case, or if a condition is met."""

    condition: Condition | None = None
    steps: list[Step] = field(factory=list)
    manner: Manner = Manner()
    exclusive: bool = False
    """It was said with 'only', so its first step is forbidden until then."""
    forces_a_step: bool = False
    """A forced march was asked for, and perhaps not of every step."""


@define
class Draft:
    """All that one line tells one addressee."""

    addressee: Friend
    main: Branch = field(factory=Branch)
    provisos: list[Branch] = field(factory=list)
    others: list[Friend] = field(factory=list)
    """Units that are told the same."""
    resolute: Step | None = None
    """The step that is to be done at all costs."""


def relief_refused(name: str) -> RefusalError:
    text = f"A relief is two orders: 'defend' the place, and say where {name} is to go."
    return RefusalError(Code.INCOMPLETE, text)
