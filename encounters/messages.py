"""What a browser sends to the table."""

from typing import Annotated, Any

from msgspec import Meta, Struct

Id = Annotated[str, Meta(pattern=r"\A[A-Za-z0-9_-]{1,64}\Z")]


class CommandMessage(Struct, tag="command"):
    id: Id
    command: dict[str, Any]
    epoch: int = 0


class DraftMessage(Struct, tag="draft"):
    id: Id
    option: str = ""
    picks: Annotated[dict[str, str], Meta(max_length=80)] = {}


class ChatLine(Struct, tag="chat"):
    id: Id
    text: str


Message = CommandMessage | DraftMessage | ChatLine
