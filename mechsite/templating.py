"""The Jinja2 environment."""

from typing import Any

from django.templatetags.static import static
from django.urls import reverse
from jinja2 import Environment, StrictUndefined
from msgspec.json import encode


def environment(**options: Any) -> Environment:
    options.update(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    env = Environment(**options)
    env.globals.update(static=static, url=lambda name, *args: reverse(name, args=args))
    env.filters.update(signed=lambda number: f"{number:+}", as_json=lambda value: encode(value).decode())
    return env
