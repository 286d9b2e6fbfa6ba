"""Declaring a setting once, for the panel, `--set`, validation and files."""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, dataclass, field, fields, replace
from typing import Any, ClassVar, Self, TypeVar, dataclass_transform

from ..text import N_, InputError, _, series, translated
from ..text.language import pgettext
from ..text.notation import separated
from ..text.numbers import in_parentheses, significant
from .ink import Stroke, Strokes
from .kinds import Choice, GivenNames, Integer, Kind, Names, Renamings, Text, Vector, clean

Value = TypeVar("Value")
REQUIRED: Any = MISSING  #: In place of a default, for the fields of an action.


@dataclass(frozen=True)
class Declaration:
    default: Any
    kind: Kind
    marked_label: str
    marked_help: str
    place: str = "main"
    restarts: bool = True
    when: Callable[[Any], bool] | None = None

    @property
    def label(self) -> str:
        return translated(self.marked_label)

    @property
    def help(self) -> str:
        return translated(self.marked_help)

    def text_of(self, value: Any, digits: int = 4, most: int = 6) -> str:
        """A value for a reader. A point is cut short after `most` coordinates."""
        if value is None:
            return _("automatic")
        if isinstance(value, tuple):
            parts = (self.text_of(each, digits, most) for each in value)
            is_point = all(isinstance(each, float) for each in value)
            return in_parentheses(parts, most) if is_point else separated(parts)
        if isinstance(self.kind, Choice):
            return self.kind.options[value]
        if isinstance(value, bool):
            return (
                pgettext("a setting is on", "on") if value else pgettext("a setting is off", "off")
            )
        return significant(value, digits) if isinstance(value, float) else f"{value}"


def setting(
    default: Value,
    kind: Kind,
    label: str = "",
    help: str = "",
    *,
    place: str = "main",
    restarts: bool = True,
    when: Callable[[Any], bool] | None = None,
) -> Value:
    """A field of a `Parameters` dataclass. If its default is None, it also takes None.

    `place` is where the panel shows it: "main", "more", or a name that a topic's panel asks for.
    A field with no label is not shown. A change goes back to step 0 if it `restarts`.
    `when(frame)` says whether it applies now.
    """
    declaration = Declaration(
        default, kind, label, help, place if label else "hidden", restarts, when
    )
    return field(default=default, metadata={"declaration": declaration})


@dataclass_transform(frozen_default=True)
@dataclass(frozen=True)
class Parameters:
    """Every subclass is a frozen, hashable dataclass, whose fields are all made by `setting`."""

    def __init_subclass__(cls) -> None:
        dataclass(cls, frozen=True)

    def __post_init__(self) -> None:
        for name, declaration in declarations(type(self)).items():
            value = getattr(self, name)
            if value is not None or declaration.default is not None:
                object.__setattr__(self, name, clean(declaration.kind, name, value))

    def changed(self, **changes: Any) -> Self:
        """A copy with these changes, in which the settings that they outdate are None."""
        known = declarations(type(self))
        for name in changes.keys() - known.keys():
            raise InputError(
                _("There is no setting “{name}”; the settings are {names}.").format(
                    name=name, names=series(known)
                )
            )
        new = replace(self, **changes)
        reset: dict[str, Any] = dict.fromkeys(new.outdated(self, changes) - changes.keys())
        return replace(new, **reset) if reset else new

    def outdated(self, old: Any, changes: Mapping[str, Any]) -> set[str]:
        """The settings whose values no longer suit, now that `changes` were made to `old`."""
        return set()

    def check(self) -> None:
        """Refuse fields that contradict each other, as those in a damaged lesson may."""

    def values(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in declarations(type(self))}


def declarations(declared: type[Parameters]) -> dict[str, Declaration]:
    return {each.name: each.metadata["declaration"] for each in fields(declared)}


def folds_setting(*open_at_first: str) -> tuple[str, ...]:
    return setting(open_at_first, Names(lambda _story: ()))


class Look(Parameters):
    """What changes the picture but not the numbers. Topics add their own fields."""

    #: The flags of what is there to be tried by hand, which a worked solution leaves out.
    by_hand: ClassVar[tuple[str, ...]] = ()
    #: Besides `row`, the fields that hold what is clicked, which a figure leaves out.
    clicked_fields: ClassVar[tuple[str, ...]] = ()
    folds: tuple[str, ...] = folds_setting()  #: The open ones.
    panes: tuple[str, ...] = folds_setting()  #: Those open in Present.
    chart: str = setting("", Text())  #: The key of the panel's chart that fills the stage.
    zoom: tuple[float, ...] | None = setting(None, Vector(4))  #: Left, right, bottom, top.
    decimals: int = setting(
        4, Integer(0, 10), N_("Decimals"), N_("Decimals in the arithmetic."), place="arithmetic"
    )
    axis_names: tuple[tuple[str, str], ...] = setting((), Renamings())  #: By `Axis.meaning`.
    cluster_names: tuple[str, ...] = setting((), GivenNames())  #: From the first cluster on.
    ink: tuple[Stroke, ...] = setting((), Strokes())  #: What the user has chosen to keep.

    @property
    def is_explained(self) -> bool:
        """Whether the explanation is open, in the window or in Present."""
        return "arithmetic" in self.folds + self.panes


def seed_setting(when: Callable[[Any], bool] | None = None) -> int:
    about = N_("The same seed gives the same random choices.")
    return setting(0, Integer(0, 2**31 - 1), N_("Seed"), about, when=when)


def iteration_limit_setting(
    about: str, default: int = 1000, most: int = 100_000, when: Callable[[Any], bool] | None = None
) -> int:
    return setting(default, Integer(1, most), N_("Iteration limit"), about, place="more", when=when)
