"""The `tilelab` command. Each subcommand imports its own heavy libraries."""

import argparse
import io
import re
import shlex
import sys
from argparse import Namespace
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from .files.atomic_io import validate_path
from .runtime.recording import save_picture, validate_output_path
from .workspace.editions import EDITIONS, copy_course, find_course_directory, fresh_lesson
from .world.errors import TileLabError

DEFAULT_DIRECTORY = Path("tilelab-course")
DIRECTORY_HELP = f"default: ./{DEFAULT_DIRECTORY}, or the course that you are in"
HAND_IN_HELP = "course directories, zip files, notebooks, or a directory of these"
PYODIDE_HELP = "a Pyodide distribution to use in place of Pyodide's CDN"
PATH_LIST = dict(type=validate_path, nargs="+", action="extend", default=[], metavar="PATH")


def main(arguments: list[str] | None = None) -> int:
    """Run a subcommand, and return the exit status."""
    own_arguments = sys.argv[1:] if arguments is None else arguments
    jupyter_arguments: list[str] = []
    if own_arguments[:1] == ["start"]:
        own_arguments, jupyter_arguments = _split_arguments(own_arguments)
    options = _build_parser().parse_args(own_arguments)
    options.jupyter_arguments = jupyter_arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a pipe on Windows cannot encode ✓
    try:
        return options.run(options) or 0
    except TileLabError as error:
        _print_error(error)
        return 1
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:  # such as | head
        return 141


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("tilelab", description="Build a tile engine in Jupyter.")
    parser.add_argument(
        "--version", action="store_const", dest="run", const=_run_version, help="show the version"
    )
    parser.set_defaults(run=lambda options: parser.print_help())
    subparsers = parser.add_subparsers(metavar="COMMAND")

    def add_command(
        name: str, run: Callable[[Namespace], int | None], summary: str
    ) -> Callable[..., object]:
        """Return the new command's add_argument."""
        command = subparsers.add_parser(name, help=summary, description=run.__doc__ or summary)
        command.set_defaults(run=run)
        return command.add_argument

    add = add_command("start", _run_start, "open the course in JupyterLab")
    add("directory", type=validate_path, nargs="?", help=DIRECTORY_HELP)

    add = add_command("progress", _run_progress, "show your progress, or a class's")
    add("paths", type=validate_path, nargs="*", metavar="PATH", help=HAND_IN_HELP)
    add("--csv", type=validate_path, metavar="FILE", help="write a table for a spreadsheet")
    add("--html", type=validate_path, metavar="FILE", help="write a heat map")

    add = add_command("fresh", _run_fresh, "put an unsolved copy of a lesson beside your own")
    add("lesson", help="its number, such as 07")
    add("directory", type=validate_path, nargs="?", help=DIRECTORY_HELP)

    add = add_command("update", _run_update, "update the lessons, keeping your work")
    add("directory", type=validate_path, nargs="?", help=DIRECTORY_HELP)

    add = add_command("copy", _run_copy, "copy the lessons, art and examples; overwrite nothing")
    add("directory", type=validate_path)
    add("--edition", choices=EDITIONS, default="student")

    add = add_command("export", _run_export, "export a game as a web page")
    add("source", type=validate_path, metavar="GAME", help="a .py script or a notebook")
    add("output", type=validate_path, metavar="OUTPUT.html")
    add("--add", **PATH_LIST, help="files or directories that the code does not name")
    add("--pyodide", type=validate_path, metavar="DIRECTORY", help=PYODIDE_HELP)

    add = add_command("render", _run_render, "draw a Tiled map as a PNG file")
    add("map", type=validate_path)
    add("output", type=validate_path, metavar="OUTPUT.png")

    add = add_command("site", _run_site, "build the course as a static web site")
    add("output_directory", type=validate_path)
    add("--edition", choices=EDITIONS, default="student")
    add("--pyodide", type=validate_path, metavar="DIRECTORY", help=PYODIDE_HELP)
    add("--add", **PATH_LIST, help="your own notebooks, files or directories")

    add = add_command("collect", _run_collect, "put hand-ins where nbgrader grades them")
    add("assignment", help="the name of a directory in source/")
    add("paths", type=validate_path, nargs="+", metavar="PATH", help=HAND_IN_HELP)
    add("--replace", action="store_true", help="replace a learner's earlier submission")

    add = add_command("new-lesson", _run_new_lesson, "write a lesson with one graded exercise")
    add("path", type=validate_path)

    add = add_command("refresh", _run_refresh, "run notebooks, and store their outputs in them")
    add("paths", type=validate_path, nargs="+", metavar="PATH", help="notebooks or directories")
    return parser


def _split_arguments(arguments: list[str]) -> tuple[list[str], list[str]]:
    """Return ours, and JupyterLab's: each option, with its value if it has one (--port 9000)."""
    from jupyter_server.serverapp import flags
    from jupyterlab.labapp import LabApp

    flag_names = {"h", "help", *flags, *LabApp.flags}
    own_arguments, jupyter_arguments = [], []
    is_value = False
    for argument in arguments:
        is_option = argument.startswith("-")
        if (is_option or is_value) and argument not in ("-h", "--help"):
            jupyter_arguments.append(argument)
        else:
            own_arguments.append(argument)
        is_value = is_option and "=" not in argument and argument.lstrip("-") not in flag_names
    return own_arguments, jupyter_arguments


def _get_default_directory() -> Path:
    if DEFAULT_DIRECTORY.is_dir():
        return DEFAULT_DIRECTORY
    return find_course_directory(Path()) or DEFAULT_DIRECTORY


def _print_error(error: object) -> None:
    print("tilelab:", *str(error).splitlines(), file=sys.stderr)


def _quote_path(path: Path) -> str:
    """Quote `path` for a command. Every shell takes double quotes, but expands $ inside them."""
    return shlex.quote(str(path)) if re.search(r'[$`"!]', str(path)) else f'"{path}"'


def _run_version(options: Namespace) -> None:
    from importlib.metadata import version

    print("tilelab", version("tilelab"))


def _run_start(options: Namespace) -> None:
    """Copy what is missing to the directory, and open the lesson in progress in JupyterLab.

    Any other options go to JupyterLab.
    """
    from jupyterlab.labapp import LabApp

    from .workspace.progress import show_progress
    from .workspace.update import list_pending_updates

    arguments = options.jupyter_arguments
    if any(re.match(r"--(notebook-dir|\w+\.root_dir)\b", argument) for argument in arguments):
        raise TileLabError("Name the course's directory without an option: tilelab start DIRECTORY")
    directory = (options.directory or _get_default_directory()).resolve()
    _run_copy(Namespace(directory=directory, edition="student"))
    if pending := list_pending_updates(directory):
        print(
            f"An update is waiting for {len(pending)} of your lessons. It keeps your work. "
            f"To get it, close them, and run: tilelab update {_quote_path(directory)}"
        )
    if not any(argument.startswith("--LabApp.default_url") for argument in arguments):
        progress = show_progress(directory / "notebooks")
        notebook_path = progress.get_notebook_path(progress.find_next_exercise() or "00.1")
        url = f"/lab/tree/notebooks/{quote(notebook_path.name)}"
        arguments = [f"--LabApp.default_url={url}", *arguments]
    sys.stdout.flush()
    LabApp.launch_instance([f"--ServerApp.root_dir={directory}", *arguments])


def _run_progress(options: Namespace) -> int:
    """Show the verdicts saved in notebooks. No code is run, and marks come from nbgrader."""
    from .classroom import class_report
    from .classroom.hand_ins import find_hand_ins
    from .workspace.progress import show_progress

    if not options.paths and not _get_default_directory().is_dir():
        raise TileLabError("There is no course here. Name one: tilelab progress DIRECTORY")
    rows = class_report.read_class(find_hand_ins(options.paths or [_get_default_directory()]))
    for row in rows:
        for error in row.errors:
            _print_error(error)
    if all(row.is_unreadable for row in rows):
        return 1
    reports = [(options.csv, class_report.format_csv), (options.html, class_report.format_html)]
    for path, format_report in reports:
        if path:
            class_report.write_report(path, format_report(rows))
    directory = rows[0].progress.notebook_directory
    if len(rows) > 1 or directory.parent in options.paths:  # a class, even one of a single learner
        print(class_report.format_text(rows))
    else:
        print(show_progress(directory) if (directory / "notebooks").is_dir() else rows[0].progress)
    if options.paths or options.csv or options.html:
        print(class_report.MARKS_NOTICE)
    for path in filter(None, [options.csv, options.html]):
        print(f"Wrote {path}")
    return 0


def _run_fresh(options: Namespace) -> None:
    path = fresh_lesson(options.lesson, options.directory or _get_default_directory())
    print(f"The fresh copy is {path}. Your own is untouched.")


def _run_update(options: Namespace) -> int:
    from .workspace.update import update_course

    result = update_course(options.directory or _get_default_directory())
    print(result)
    return 1 if result.errors else 0


def _run_copy(options: Namespace) -> None:
    file_count = len(copy_course(options.directory, options.edition))
    directory = options.directory.absolute()
    print(f"The course is in {directory}. Files added: {file_count}. None was overwritten.")


def _run_export(options: Namespace) -> None:
    from .publish.export import export_game

    print(export_game(options.source, options.output, options.pyodide, add=options.add))


def _run_render(options: Namespace) -> None:
    from .files.tiled.read import load

    validate_output_path(options.output, ".png")  # before a large map is loaded
    save_picture(load(options.map), options.output)
    print(f"Wrote {options.output}")


def _run_site(options: Namespace) -> None:
    from .publish.site import build_site

    directory = options.output_directory
    build_site(directory, options.edition, options.pyodide, options.add)
    print(f"The site is in {directory.absolute()}. To preview it, run:")
    print(f"python -m http.server --bind 127.0.0.1 -d {_quote_path(directory)}")


def _run_collect(options: Namespace) -> int:
    """Write each learner's notebooks to submitted/NAME/ASSIGNMENT/, with their best answers."""
    from .classroom.collect import load_assignment, write_submission
    from .classroom.hand_ins import find_hand_ins, read_hand_in

    sources = load_assignment(options.assignment)
    has_errors = False
    for learner, path in find_hand_ins(options.paths).items():
        hand_in = read_hand_in(path)
        for source_path, source in sources.items() if hand_in.notebooks else ():
            try:
                written = write_submission(source_path, source, learner, hand_in, options.replace)
                print(f"Wrote {written}")
            except TileLabError as error:
                hand_in.errors.append(str(error))
        for message in hand_in.errors:
            _print_error(message)
            has_errors = True
    return 1 if has_errors else 0


def _run_new_lesson(options: Namespace) -> None:
    from .classroom.new_lesson import create_lesson

    print(f"Wrote {create_lesson(options.path)}")


def _run_refresh(options: Namespace) -> None:
    from .classroom.refresh import refresh_file

    for path in options.paths:
        notebook_paths = sorted(path.glob("*.ipynb")) if path.is_dir() else [path]
        if not notebook_paths:
            raise TileLabError(f"{path} holds no notebooks. Name a notebook, or its directory.")
        for notebook_path in notebook_paths:
            refresh_file(notebook_path)
            print(f"Refreshed {notebook_path}")
