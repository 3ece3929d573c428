"""The provider scripts reads Python files with Python's own parser."""

import ast
import sys
from pathlib import Path

from skillcheck_sdk import File, Item, Provider, Skill

provider = Provider()


def parse_scripts(skill: Skill) -> dict[str, ast.Module | SyntaxError]:
    parsed: dict[str, ast.Module | SyntaxError] = {}
    for name in skill.files:
        if name.endswith(".py"):
            try:
                parsed[name] = ast.parse(Path(skill.dir, name).read_bytes())
            except SyntaxError as error:
                parsed[name] = error
    return parsed


def modules_of(node: ast.Import | ast.ImportFrom) -> list[str]:
    if isinstance(node, ast.Import):
        return [alias.name for alias in node.names]
    return [node.module] if node.module and node.level == 0 else []


@provider.function
def syntax_errors(skill: Skill) -> list[Item]:
    """The first syntax error of each bundled Python file."""
    return [
        Item(path=name, line=error.lineno or 0, column=error.offset or 0, text=error.msg)
        for name, error in parse_scripts(skill).items()
        if isinstance(error, SyntaxError)
    ]


@provider.function
def syntax_errors_in(file: File) -> list[Item]:
    """The first syntax error of any Python file."""
    try:
        ast.parse(file.text)
    except SyntaxError as error:
        return [Item(line=error.lineno or 0, column=error.offset or 0, text=error.msg)]
    return []


@provider.function
def imports(skill: Skill) -> list[Item]:
    """Each import of a package that is neither in the standard library nor in the skill."""
    own = {part for name in skill.files for part in name.removesuffix(".py").split("/")}
    return [
        Item(path=name, line=node.lineno, column=node.col_offset + 1, text=package)
        for name, tree in parse_scripts(skill).items()
        if isinstance(tree, ast.Module)
        for node in ast.walk(tree)
        if isinstance(node, ast.Import | ast.ImportFrom)
        for package in (module.partition(".")[0] for module in modules_of(node))
        if package not in sys.stdlib_module_names and package not in own
    ]


if __name__ == "__main__":
    provider.serve()
