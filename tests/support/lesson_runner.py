"""Runs a lesson in this process, so that a test can call its functions and drive its widgets."""

import ast
import contextlib
import io
import itertools
import json
import linecache
import tempfile
import tomllib
from pathlib import Path
from types import SimpleNamespace

import matplotlib

from tilelab.workspace.editions import build_edition, list_lessons

matplotlib.use("agg")

EXEMPTIONS_DIRECTORY = Path(__file__).parents[1] / "lessons" / "exemptions"
_cell_numbers = itertools.count()


class Lesson(SimpleNamespace):
    """Its attributes are the notebook's variables after Run All.

    `_runs` has a record for each code cell: `id`, `source`, the `value` of its last expression,
    and `text`, the repr of that value when the cell ended. `_directory` is the working directory.
    """

    def get_cell_result(self, fragment):
        """Return the value of the one cell that contains `fragment` and displays something."""
        runs = (run for run in self._runs if fragment in run.source)
        (value,) = (run.value for run in runs if run.value is not None)
        return value

    def run_cell(self, source):
        """Run `source` as a cell of this notebook, and return its last expression's value."""
        with contextlib.chdir(self._directory), contextlib.redirect_stdout(io.StringIO()):
            return execute_source(source, vars(self))


def run_lesson(number, edition="worked"):
    """Run All on a new copy of a lesson. `number` is a prefix of its file name, such as "07"."""
    (path,) = (lesson for lesson in list_lessons() if lesson.name.startswith(number))
    return run_notebook(json.loads(build_edition(path, edition)))


def run_notebook(notebook):
    """Run All on a notebook given as JSON data, in a new temporary directory."""
    temporary = tempfile.TemporaryDirectory()
    lesson = Lesson(
        _runs=[], _temporary=temporary, _directory=Path(temporary.name), __name__="lesson"
    )
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            source = "".join(cell["source"])
            value = lesson.run_cell(source)
            run = SimpleNamespace(id=cell["id"], source=source, value=value, text=repr(value))
            lesson._runs.append(run)
    return lesson


def execute_source(source, variables):
    """Run `source` as IPython does: tracebacks and `inspect` can find its lines."""
    filename = f"<cell-{next(_cell_numbers)}>"
    linecache.cache[filename] = (len(source), None, f"{source}\n".splitlines(True), filename)
    module = ast.parse(source)
    ends_in_expression = module.body and isinstance(module.body[-1], ast.Expr)
    last = module.body.pop() if ends_in_expression else None
    exec(compile(module, filename, "exec"), variables)
    return last and eval(compile(ast.Expression(last.value), filename, "eval"), variables)


def read_exemptions(number, table):
    """Return one table of tests/lessons/exemptions/NN.toml. See the README there."""
    path = EXEMPTIONS_DIRECTORY / f"{number[:2]}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")).get(table, {}) if path.exists() else {}
