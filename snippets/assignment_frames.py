"""Record what the names point at after each step of an assignment, for drawing."""

import traceback
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

from snippets.assignment import Node, iter_trace

_MOST = {"characters": 2000, "steps": 60, "names": 12, "objects": 20, "items": 12}
_LONGEST_LABEL = 32
_PLAIN = (bool, int, float, complex, str, bytes, type(None))


def film(
    setup: str, statement: str, namespace: dict[str, Any] | None = None
) -> dict[str, Any]:
    """Run some set-up, then an assignment, and take a frame after each step.

    Both really run, as with `exec`: pass only code that you trust.

    Args:
        setup: Any code. It can use `Node` without importing it.
        statement: One assignment, as for `trace`.
        namespace: The variables to start from and to change. By default, none.

    Returns:
        Plain data, ready for JSON: the `setup`, the `statement` and the `frames`.
        A frame has the fields of a `Step`, with the error as text; the first is of
        the kind `"start"`. Its `names` give each variable's place in its `objects`,
        where an object keeps its place from frame to frame. An object has a `label`
        and `slots`. A slot has a `key`, and holds a `text` or points `to` a place.
        Equal numbers or strings count as one object. Modules and classes are left out.

    Raises:
        ValueError: If the set-up fails, the statement is not one assignment, or there
            is too much to draw: over 2,000 characters of code, 60 steps, 12 names,
            20 objects, or 12 items in one object.

    Examples:
        >>> last = film("x = 1", "x = y = [x]")["frames"][-1]
        >>> last["target"], last["names"]
        ('y', {'x': 1, 'y': 1})
        >>> last["objects"][1]
        {'label': 'list', 'slots': [{'key': '0', 'text': '1'}]}
    """
    _check_amount(len(setup) + len(statement), "characters")
    namespace = {} if namespace is None else namespace
    namespace["Node"] = Node
    _run_setup(setup, namespace)

    seen: dict[object, Any] = {}
    blank = {"source": "", "span": [0, 0], "value": "", "target": "", "error": ""}
    frames = [{"kind": "start"} | blank | _picture(namespace, seen)]
    for step in iter_trace(statement, namespace):
        _check_amount(len(frames), "steps")
        told = vars(step) | {"span": list(step.span), "error": step.error_text}
        frames.append(told | _picture(namespace, seen))
    return {"setup": setup, "statement": statement, "frames": frames}


def _run_setup(setup: str, namespace: dict[str, Any]) -> None:
    try:
        exec(compile(setup, "<set-up>", "exec"), namespace)
    except SyntaxError as error:
        raise ValueError(f"The set-up is not valid Python: {error}.") from error
    except Exception as error:
        line = traceback.extract_tb(error.__traceback__)[1].lineno
        raise ValueError(
            f"Line {line} of the set-up fails with {type(error).__name__}: {error}"
        ) from error


def _picture(namespace: dict[str, Any], seen: dict[object, Any]) -> dict[str, Any]:
    """Describe the names, and every object met so far. `seen` keeps those alive."""
    things = list(seen.values())

    def place(thing: Any) -> int:
        key = (type(thing), thing) if type(thing) in _PLAIN else id(thing)
        if key not in seen:
            seen[key] = thing
            things.append(thing)
            _check_amount(len(things), "objects")
        return list(seen).index(key)

    def slot(key: str, held: Any) -> dict[str, Any]:
        if type(held) in _PLAIN and not (key == "next" and held is None):
            return {"key": key, "text": _label(held)}
        return {"key": key, "to": place(held)}

    names = {
        name: place(thing)
        for name, thing in namespace.items()
        if not name.startswith("__") and not isinstance(thing, ModuleType | type)
    }
    _check_amount(len(names), "names")
    objects = []
    for thing in things:  # the list grows as slots point to further objects
        label, contents = _look_inside(thing)
        _check_amount(len(contents), "items")
        objects.append({"label": label, "slots": [slot(*pair) for pair in contents]})
    return {"names": names, "objects": objects}


def _look_inside(thing: Any) -> tuple[str, list[tuple[str, Any]]]:
    """Return what to call an object, and what it holds under which keys."""
    kind, enough = type(thing).__name__, _MOST["items"] + 1
    if isinstance(thing, Node):
        is_default = type(thing.value) is int and thing.value == 0
        hidden = ["name", "value"] if is_default else ["name"]
        return _label(thing), [p for p in vars(thing).items() if p[0] not in hidden]
    if isinstance(thing, list | tuple) and thing:
        return kind, [(str(i), held) for i, held in enumerate(thing[:enough])]
    if isinstance(thing, dict) and thing:
        return kind, [(_label(k), held) for k, held in islice(thing.items(), enough)]
    if isinstance(thing, FunctionType | ModuleType | type):
        return thing.__name__, []
    if hasattr(thing, "__dict__"):
        return kind, list(vars(thing).items())
    return _label(thing), []


def _label(thing: Any) -> str:
    text = " ".join(line.strip() for line in repr(thing).splitlines())
    return text if len(text) <= _LONGEST_LABEL else text[: _LONGEST_LABEL - 1] + "…"


def _check_amount(amount: int, what: str) -> None:
    if amount > _MOST[what]:
        raise ValueError(
            f"That is too much to draw: over {_MOST[what]:,} {what}. "
            "Try a smaller example."
        )
