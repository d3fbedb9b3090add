"""Remembering a method's results for as long as its object lives."""

from collections.abc import Callable, Hashable
from functools import wraps
from typing import Any, TypeVar, cast

Method = TypeVar("Method", bound=Callable[..., Any])


def memoized(method: Method) -> Method:
    """`cached_property` for a method with arguments, which go by position and must be hashable.

    `functools.cache` would keep every object alive, and with it the trees of a whole mod.
    """
    name = f"_memo of {method.__qualname__}"

    @wraps(method)
    def remembered(self: object, *arguments: Hashable) -> Any:
        try:
            return self.__dict__[name][arguments]
        except KeyError:
            pass
        result = method(self, *arguments)
        self.__dict__.setdefault(name, {})[arguments] = result
        return result

    return cast(Method, remembered)
