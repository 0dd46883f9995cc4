"""The HTML around code that readers can run in the page. web/live/ makes it work."""

import ast
import doctest
import sys
from functools import cache

from sitebuild.blocks import Block
from sitebuild.execute import OUTPUT_LIMIT
from sitebuild.figures import TRANSLATION, translations
from sitebuild.fragments import json_html
from sitebuild.lesson import Lesson
from sitebuild.standalone import Definition, Library

RUN_PYTHON = {"entries/live", "figures/multiple-assignment"}  # they need `words_html`
IN_BROWSER = {"numpy", "snippets", *sys.stdlib_module_names}


def exercise_html(lesson: Lesson, block: Block, code: str, output: str) -> str:
    name = block.argument
    for cell in (name, f"{name}-solution", f"{name}-check"):
        if missing := unavailable(lesson.library, lesson.cells[cell].code):
            message = f"{cell!r} needs {', '.join(missing)}; the browser has only NumPy"
            raise lesson.fault(block.line, message)
    given = {"id": name, "check": translated_check(lesson, block)}
    return _live_html(lesson, given, code, output)


def snippet_html(lesson: Lesson, block: Block, code: str) -> str:
    module, *names = block.argument.split()
    if unavailable(lesson.library, lesson.library.sources[module]):
        if not lesson.is_tutorial:
            return code
        return (
            f'{code}<p class="ls-in-notebook"><a href="{lesson.stem}.ipynb" download>'
            f"{lesson.words['in-notebook']}</a></p>"
        )
    definitions = lesson.library.module(module).definitions
    names = names or [name for d in definitions for name in sorted(d.binds)]
    example = example_call(definitions, names)
    given = {
        "id": block.argument,
        "behind": {"module": module, "without": names},
        "example": example and f"\n\n# {lesson.words['live-example']}\n{example}",
    }
    return _live_html(lesson, given, code, "")


def words_html(lesson: Lesson) -> str:
    """What the scripts may have to say, once for the whole page."""
    words = {
        key.removeprefix("live-"): text.replace("{limit}", f"{OUTPUT_LIMIT:,}")
        for key, text in lesson.words.items()
        if key.startswith("live-")
    }
    given = json_html({"words": words, "limit": OUTPUT_LIMIT})
    return f'<div id="ls-live-settings" hidden>{given}</div>'


def unavailable(library: Library, code: str) -> list[str]:
    """The packages that some code needs and that the browser's Python lacks."""
    imported: set[str] = set()
    for source in [code, *(library.sources[m] for m in library.needed_by(code))]:
        imported |= _imports(source)
    return sorted(imported - IN_BROWSER)


def check_messages(check: str) -> list[str]:
    """What a check cell's asserts can say, as `label:` lines name it."""
    return list(dict.fromkeys(text for _, text in _messages(ast.parse(check))))


def example_call(definitions: list[Definition], names: list[str]) -> str:
    """Code from the doctests that uses each name, and prints what they would show."""
    examples = {d: code for d in definitions if (code := _doctest_code(d))}
    chosen: list[Definition] = []
    for name in names:
        users = [d for d in _users(definitions, name) if d in examples]
        if users and (name in users[0].binds or not set(users) & set(chosen)):
            chosen.append(users[0])
    return "".join(examples[d] for d in dict.fromkeys(chosen))


@cache
def _imports(source: str) -> set[str]:
    modules = []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            modules += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            modules.append(node.module or "")
    return {module.partition(".")[0] for module in modules}


def _users(definitions: list[Definition], name: str) -> list[Definition]:
    """A name's definition, then all that use it, the most direct first."""
    users = [d for d in definitions if name in d.binds]
    for used in users:
        users += [d for d in definitions if d.uses & used.binds and d not in users]
    return users


def _doctest_code(definition: Definition) -> str:
    node = ast.parse(definition.text).body[0]
    if not isinstance(node, ast.FunctionDef | ast.ClassDef):
        return ""
    code = ""
    for example in doctest.DocTestParser().get_examples(ast.get_docstring(node) or ""):
        if example.exc_msg:
            continue
        source = example.source
        is_value = isinstance(ast.parse(source).body[0], ast.Expr)
        if example.want and is_value and not source.startswith("print("):
            source = f"print({source.strip()})\n"
        code += source
    return code


def _messages(check: ast.Module) -> list[tuple[ast.Assert, str]]:
    """Each assert with its message. An f-string's is its text, braces and all."""
    found = []
    for node in ast.walk(check):
        if isinstance(node, ast.Assert) and isinstance(node.msg, ast.Constant):
            found.append((node, str(node.msg.value)))
        elif isinstance(node, ast.Assert) and isinstance(node.msg, ast.JoinedStr):
            found.append((node, ast.literal_eval(ast.unparse(node.msg)[1:])))
    return [(node, " ".join(text.split())) for node, text in found]


def translated_check(lesson: Lesson, block: Block) -> str:
    """The code of an exercise's check, with its messages in the page's language."""
    if TRANSLATION.sub("", block.text).strip():
        message = "each line here is `label: a message of the check => translation`"
        raise lesson.fault(block.line, message)
    code, labels = lesson.cells[f"{block.argument}-check"].code, translations(block)
    for label in labels:
        lesson.require("message of the check", label, check_messages(code), block.line)
    check = ast.parse(code)
    for node, text in _messages(check):
        if text in labels:
            prefix = "f" if isinstance(node.msg, ast.JoinedStr) else ""
            try:
                node.msg = ast.parse(prefix + repr(labels[text]), mode="eval").body
            except SyntaxError as error:
                raise lesson.fault(block.line, f"{labels[text]}: {error.msg}") from None
    return ast.unparse(check)


def _live_html(lesson: Lesson, given: object, code: str, output: str) -> str:
    buttons = "".join(
        f'<button type="button" class="ls-button{look}" data-action="{action}"'
        f' aria-disabled="{idle}">{lesson.words[f"live-{action}"]}</button>'
        for action, look, idle in [
            ("run", " ls-primary", "false"),
            ("edit", "", "false"),
            ("stop", "", "true"),
            ("reset", "", "true"),
        ]
    )
    return (
        f'<div class="ls-live">{code}<div class="ls-actions">{buttons}</div>{output}'
        f'<div class="ls-result"></div><p class="ls-verdict" role="status"></p>'
        f"{json_html(given)}</div>"
    )
