"""An exception that cannot be unpickled hangs a `multiprocessing.Pool`."""

import importlib
import inspect
import pickle
import pkgutil

import madminute
import madminute_schemas
from madminute.findings.finding import Finding, SourceLocation
from madminute.findings.problem import Problem

PROBLEM = Problem("code", "error", "Message", "Hint")
FINDING = Finding(*PROBLEM, SourceLocation("a.csv", row=2), "Luger")
ARGUMENTS = {"findings": [FINDING], "problem": PROBLEM}


def find_exception_classes():
    for package in (madminute, madminute_schemas):
        for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            if module.name.endswith("__main__"):
                continue
            for value in vars(importlib.import_module(module.name)).values():
                if inspect.isclass(value) and issubclass(value, BaseException) and value.__module__ == module.name:
                    yield value


def create_exception(exception_class):
    if not inspect.isfunction(exception_class.__init__):
        return exception_class("Message")
    return exception_class(*(ARGUMENTS.get(name, name) for name in inspect.signature(exception_class).parameters))


def test_every_exception_round_trips_through_pickle():
    exception_classes = set(find_exception_classes())
    assert {madminute.DataError, madminute.RefusedAttackError} < exception_classes
    for error in map(create_exception, exception_classes):
        restored = pickle.loads(pickle.dumps(error))
        assert (type(restored), str(restored), vars(restored)) == (type(error), str(error), vars(error))
