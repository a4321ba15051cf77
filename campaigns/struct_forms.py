"""Django forms for a ruleset's structs, so that no app needs to know a game's fields."""

from collections.abc import Callable
from dataclasses import dataclass
from hashlib import blake2b
from typing import Any

import msgspec
from django import forms
from django.core.validators import RegexValidator
from msgspec import Struct
from msgspec import inspect as types

from rulesets.kit.contract import Data
from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import CONTROL, as_data

STALE = "Somebody changed this after you opened it. Save again to replace their change."
_PLAIN_TEXT = RegexValidator(CONTROL, "That holds a control character.", inverse_match=True)


class WholeNumber(forms.IntegerField):
    """A text box, because a browser's number box turns down `+5`."""

    widget = forms.TextInput

    def to_python(self, value: Any) -> int | None:
        return super().to_python("".join(str(value or "").split()).replace("\u2212", "-").replace("\u2013", "-"))


def fingerprint(data: object) -> str:
    """A page sends this back, to say what it showed."""
    return blake2b(msgspec.json.encode(data, order="sorted"), digest_size=8).hexdigest()


@dataclass
class Section:
    title: str
    description: str
    names: list[str]


class StructForm(forms.Form):
    """A struct's own fields come first; each struct inside it becomes a section. `result` is its JSON."""

    def __init__(
        self, kind: type[Struct], posted: Any, stored: Data | None = None, check: Callable[[Data], object] = bool
    ) -> None:
        super().__init__(posted, label_suffix="")
        self.kind, self.check = kind, check
        self.seen = fingerprint(stored or None)
        self.result: Data = {}
        self.sections: list[Section] = []
        described = types.type_info(kind)
        assert isinstance(described, types.StructType)
        self._add_section(described, Section("", "", []), "", msgspec.convert(stored, kind) if stored else None)

    def _add_section(self, struct: types.StructType, section: Section, prefix: str, current: object) -> None:
        self.sections.append(section)
        for field in struct.fields:
            kind, notes = _unwrap(field.type)
            value = getattr(current, field.name, None if field.required else field.default)
            label = notes.get("title") or field.name.replace("_", " ").capitalize()
            if isinstance(kind, types.StructType):
                self._add_section(kind, Section(label, notes.get("description", ""), []), f"{field.name}-", value)
            elif field.name != "version":
                made = self.fields[prefix + field.name] = _field(kind, notes, required=field.required)
                made.label, made.help_text, made.initial = label, notes.get("description", ""), value
                section.names.append(prefix + field.name)

    def clean(self) -> None:
        if self.errors:
            return
        if self.data.get("seen", self.seen) != self.seen:
            raise forms.ValidationError(STALE)
        nested: Data = {}
        for name, value in self.cleaned_data.items():
            section, _, key = name.rpartition("-")
            if value is not None and value != "":
                (nested.setdefault(section, {}) if section else nested)[key] = value
        try:
            self.result = as_data(msgspec.convert(nested, self.kind, strict=False))
            self.check(self.result)
        except (Unreadable, msgspec.ValidationError) as problem:
            raise forms.ValidationError(str(problem)) from None


def _unwrap(kind: types.Type) -> tuple[types.Type, dict[str, Any]]:
    """The type inside any Optional and Annotated, and what those say of it."""
    if isinstance(kind, types.Metadata):
        inner, notes = _unwrap(kind.type)
        return inner, notes | (kind.extra_json_schema or {}) | (kind.extra or {})
    if isinstance(kind, types.UnionType):
        return _unwrap(next(member for member in kind.types if not isinstance(member, types.NoneType)))
    return kind, {}


def _field(kind: types.Type, notes: dict[str, Any], *, required: bool) -> forms.Field:
    match kind:
        case types.BoolType():
            return forms.BooleanField(required=False)
        case types.IntType():
            return WholeNumber(required=required, min_value=kind.ge, max_value=kind.le)
        case types.FloatType():
            return forms.FloatField(required=required, min_value=kind.ge, max_value=kind.le, widget=forms.TextInput)
        case types.LiteralType():
            values = notes.get("order", kind.values)
            return forms.ChoiceField(required=required, choices=[(value, str(value).capitalize()) for value in values])
        case types.StrType():
            widget = forms.Textarea({"rows": notes["lines"]}) if "lines" in notes else forms.TextInput()
            return forms.CharField(
                required=required, max_length=kind.max_length, widget=widget, validators=[_PLAIN_TEXT]
            )
    raise TypeError(f"No form field for {kind}")
