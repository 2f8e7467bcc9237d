"""False variants of library theorems: the same proof with some of its text replaced."""

import inspect
import re

from symbound.theory.checker import Checker


def verifies(theorem, old, new):
    """Whether `theorem` still checks, taking its lemmas for granted, with `old` replaced by `new`."""
    source = inspect.getsource(theorem._body)
    assert old in source
    source = source[re.search(r"^def ", source, re.MULTILINE).start() :].replace(old, new)
    namespace = {**theorem._body.__globals__, "__name__": "variant"}
    exec(source, namespace)
    variant = type(theorem)("variant", "", "", namespace[theorem._body.__name__])
    return not Checker(assume_lemmas=True, quick=True).check(variant).problems
