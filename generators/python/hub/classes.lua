-- The part of boceto_link.py that pairs classes with their twins, and moves agents between them.
return [==[
# ---- Classes ----


def _run_file(name: str, path: str) -> types.ModuleType:
    """Reads the source itself, since Python's cache misses two saves in a second."""
    module, old = types.ModuleType(name), sys.modules.get(name)
    module.__file__, module.__package__ = path, name.rpartition(".")[0]
    sys.modules[name] = module  # where dataclasses look for it
    try:
        exec(compile(pathlib.Path(path).read_bytes(), path, "exec"), vars(module))
    finally:
        del sys.modules[name]
        sys.modules.update({name: old} if old else {})
    return module


class _Kind:
    """One version of a behaviour or of a variant, and the state of a new agent."""

    def __init__(self, plain: Any, name: str, stamp: int, become: str) -> None:
        agent = plain(None)
        if become:
            getattr(agent, become)()
        self.name, self.stamp, self.state = name, stamp, vars(agent.state)


class _Version:
    """A plain class, and its twin if that is of the same version."""

    def __init__(self, plain: Any, first: _Version | None = None) -> None:
        about = plain.__linking__
        self.plain, self.first, self.path = plain, first or self, about["path"]
        self.constants = about["constants"]
        self.kinds = [_Kind(plain, *kind) for kind in about["kinds"]]
        path = self.path.removesuffix(".py") + "_linked.py"
        twin = _run_file(plain.__module__ + "_linked", path).Agent
        self.is_paired = twin.__linking__["kinds"] == about["kinds"]
        # Both run the same bodies, which may keep data.
        bodies = {name: getattr(plain, name) for name in about["bodies"]}
        self.twin: Any = type("Agent", (twin, plain), bodies)
        self.probe = self.twin(None)
        plain.__version__ = self

    def renewed(self, *games: Any) -> _Version:
        """Reads both files again. Agents are still instances of the game's class."""
        module = _run_file(self.plain.__module__, self.path)
        known = self.plain.__linking__["needs"]
        for name in module.Agent.__linking__["needs"]:
            lack = f"the game has no method '{name}' (write it, and restart the game)"
            _need(name in known or all(hasattr(game, name) for game in games), lack)
        members = {"__module__": module.__name__}
        for name in dir(self.plain):  # an event that is no longer used is ignored
            if name.startswith("send_") and not hasattr(module.Agent, name):
                members[name] = lambda *_, **__: False
        module.Agent = type("Agent", (module.Agent, self.first.plain), members)
        version = _Version(module.Agent, self.first)
        _need(version.is_paired, f"{self.path} and its twin differ (generate them)")
        sys.modules[module.__name__] = module  # where pickle looks for its State
        return version

    def position(self, name: str) -> int:
        """That of a variant among the kinds, or else of the behaviour itself."""
        return next((i for i, kind in enumerate(self.kinds) if kind.name == name), 0)


def _kind_of(agent: Any) -> _Kind:
    return agent.__version__.kinds[int(getattr(agent, "link_variant", 0))]


def _move(agent: Any, cls: Any) -> None:
    """Gives an agent another class. It and its state stay the same objects.

    A constant keeps the value that the game gave it, unless its file changed it too.
    """
    was, now, fresh = agent.__version__, cls.__version__, cls(agent.game)
    _need(fresh.load(agent.save()), "the agent's state does not fit the code")
    state, new, kind = vars(agent.state), vars(fresh.state), _kind_of(agent)
    fresh.link_variant = now.position(kind.name)
    before, after = kind.state, _kind_of(fresh).state
    for position, name in enumerate(now.constants, 1):
        is_kept = before.get(name) == after[name] and (
            was is now or now.probe.link_obey([TUNE, position, float(state[name])])
        )
        new[name] = (state if is_kept else after)[name]
    for name in [*before, *vars(was.probe.state)]:
        state.pop(name, None)
    state.update(new)
    fresh.state = agent.state
    for name in vars(was.probe):
        vars(agent).pop(name, None)
    vars(agent).update(vars(fresh))
    agent.__class__, agent.state.__class__ = cls, now.plain.__linking__["state"]


]==]
