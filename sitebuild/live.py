"""The HTML around code that readers can run in the page."""

from sitebuild.blocks import Block
from sitebuild.lesson import Lesson


def exercise_html(lesson: Lesson, block: Block, still: str) -> str:
    return still


def snippet_html(lesson: Lesson, module: str, still: str) -> str:
    return still
