-- The part of a module that holds a state, and loads a saved one: see kit/layout.lua.
local kit = require "kit"

return kit.template [=[
# These are saved with the state. They give each place and each value a key that is made of its names.
_LAYOUT: tuple[int, ...] = (
    @for layout.lines: ${item},
)
_FIELDS = {${join(layout.slots, '"$name": $address')}}
_VARIABLES: list[str] = [${join(layout.variables, '"$name"')}]
_ADDED = [${join(layout.added, '"$name"')}]  # a state of Boceto 1.0 lacks these


@dataclasses.dataclass(slots=True, init=False)
class State:
    """The variables, and all else that a saved game needs."""

    @for slots
    ${not fields and comment}
    @if not fields: ${name}: ${type}
    @end
    _layout: typing.Sequence[int]
    _fields: dict[str, int]
    # What another version of the behaviour saved under names that this one lacks.
    _others: dict[str, typing.Any]

    def __init__(self, /, **saved: typing.Any) -> None:
        @for slots
        @if not fields: self.${name} = ${value or "[0.0] * " .. size}
        @end
        self._layout, self._fields, self._others = _LAYOUT, _FIELDS, {}
        if "_layout" not in saved and saved.keys() - _VARIABLES:  # Boceto 1.0 saved it
            for name in sorted(_FIELDS.keys() - _ADDED - saved.keys()):
                raise _misfit(name)
            self._layout = ()
        self._others = dict(saved.pop("_others", {}))
        for name, value in saved.items():
            if name in State.__dataclass_fields__:
                setattr(self, name, value)
            else:
                self._others[name] = value

    def __setstate__(self, pickled: tuple[None, dict[str, typing.Any]]) -> None:
        State.__init__(self, **pickled[1])


def _misfit(what: str) -> ValueError:
    advice = "start a new agent, or load it into the code that saved it"
    return ValueError(f"the saved state does not fit at '{what}' ({advice})")


def _expect_shape(saved: State, fresh: State) -> None:
    def shape(value: object) -> object:
        return len(value) if isinstance(value, list) else isinstance(value, (int, float)) or None

    for name in [*saved._others, *_FIELDS]:
        if name in saved._others or shape(getattr(saved, name)) != shape(getattr(fresh, name)):
            raise _misfit(name)


def _numbers_of(saved: State) -> list[float]:
    numbers = [float(number) for number in saved._layout]
    for name in sorted(saved._fields, key=saved._fields.__getitem__):
        value = saved._others.get(name, getattr(saved, name, None))
        try:
            numbers.extend(map(float, value if isinstance(value, list) else [value]))
        except TypeError:
            raise _misfit(name) from None
    return numbers


def _recall(saved: list[float], key: float, index: float, otherwise: float) -> float:
    for i in range(2, int(saved[1]), 2):
        if saved[i] == key and (otherwise := saved[int(saved[i + 1] + index)]):
            break
    return otherwise


def _moved(saved: list[float], old: float) -> int:
    keys = _LAYOUT[2 : 2 * len(_PLACES) : 2]
    while old and saved[2 * int(old)] not in keys:
        old = saved[2 * int(old) + 1]
    return keys.index(saved[2 * int(old)]) + 1 if old else 0
]=]
