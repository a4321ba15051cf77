from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm
from django.http import HttpRequest

from campaigns.models import Campaign, User
from rulesets.kit.errors import Unreadable
from rulesets.kit.reading import MAX_IMPORT_BYTES
from rulesets.registry import RULESETS


class SignUpForm(UserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = User
        fields = ["username"]
        help_texts = {"username": "Letters, digits and @ . + - _"}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, label_suffix="", **kwargs)
        self.fields["password1"].help_text = "At least 8 characters."
        self.fields["password2"].help_text = ""


class CampaignForm(forms.Form):
    name = forms.CharField(label="Campaign name", max_length=80)
    ruleset = forms.ChoiceField(label="Game", choices=[(key, ruleset.title) for key, ruleset in RULESETS.items()])


class JoinForm(forms.Form):
    name = forms.CharField(label="Your name", max_length=40, widget=forms.TextInput({"autofocus": True}))

    def __init__(self, campaign: Campaign, posted: Any) -> None:
        super().__init__(posted)
        self.campaign = campaign

    def clean_name(self) -> str:
        name = " ".join(self.cleaned_data["name"].split())
        if any(member.name.casefold() == name.casefold() for member in self.campaign.members.all()):
            raise forms.ValidationError(
                "Somebody at this table already goes by that name. If that is you, ask the GM for a fresh link."
            )
        return name


def posted(request: HttpRequest) -> Any:
    """The form data of a POST, even an empty one; None for a GET."""
    return request.POST if request.method == "POST" else None


def uploaded(request: HttpRequest) -> bytes:
    """Enough of the request's file for a ruleset to read it, or to find it too large."""
    files = request.FILES.getlist("file")
    if not files:
        raise Unreadable("Choose a file first.")
    return bytes(files[0].read(MAX_IMPORT_BYTES + 1))
