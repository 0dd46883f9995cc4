"""The words that the build adds to pages, in each language."""

import tomllib

from sitebuild.project import CODE, LANGUAGES

_TABLE = tomllib.loads((CODE / "words.toml").read_text(encoding="utf-8"))
WORDS: dict[str, dict[str, str]] = {
    language: {key: entry[language] for key, entry in _TABLE.items()}
    for language in LANGUAGES
}
