"""What workers do. Each task is a module here with a `run`, and only workers import them."""

import hashlib
import os
import pickle
import traceback
from dataclasses import replace
from importlib import import_module

from mle_article import PACKAGE
from mle_article.compute import tracing
from mle_article.compute.jobs import Job, Outcome
from mle_article.compute.project import Project
from mle_article.records import Fault


def attempt(project: Project, job: Job) -> Outcome:
    os.chdir(project.root)
    try:
        outcome: Outcome = import_module(f"{__name__}.{job.task}").run(project, job)
    except BaseException as error:  # sys.exit() in an example is an author's slip like any other
        fault = blame(project, error, job.file, job.lines[0])
        return Outcome(faults=(fault,), reads=tracing.latest_reads)  # for `serve` to watch
    return replace(outcome, stamp=hashlib.sha256(pickle.dumps(outcome.result)).hexdigest())


def warm_up() -> None:
    """Import what most jobs need. None of it is an author's."""
    tasks = [f"{__name__}.{task}" for task in ("example", "finishing", "formula")]
    for name in *tasks, "scipy.stats", "mle_article.fitting":
        import_module(name)


def blame(project: Project, error: BaseException, file: str, line: int) -> Fault:
    """Place an error at the last line of an author's code that it passed, else at `file:line`."""
    places = [(at.filename, at.lineno) for at in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno))
    for path, number in places:
        ours = path.startswith(str(PACKAGE)) and not path.startswith(str(project.examples))
        authored = path.endswith(".py") and tracing.is_authored(path)
        if number and authored and (not ours or isinstance(error, SyntaxError)):
            file, line = project.name(path), number
    return Fault(file, line, described(error))


def described(error: BaseException) -> str:
    message = " ".join(str(error.msg if isinstance(error, SyntaxError) else error).split())
    is_ours = type(error).__module__.startswith("mle_article.verify")  # worded for authors
    return message if is_ours else f"{type(error).__name__}: {message}"
