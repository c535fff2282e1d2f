"""The share token: `<format version>.<deflated base64url of the complete inputs>`."""

import re
import zlib
from typing import Any

from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode
from pydantic import TypeAdapter
from pydantic_core import to_json

from calculator.system import FORMAT, AnySystem
from rules.errors import RuleError
from rules.inputs import Inputs

# Many servers and chat programs cut longer addresses.
LONGEST_LINK = 4000
LARGEST_INFLATED = 256 * 1024
_RAW_DEFLATE = -15
_TOKEN = re.compile(r"([0-9]{1,4})\.([A-Za-z0-9_-]+)=*")
_OBJECT = TypeAdapter(dict[str, Any])


def pack(data: dict[str, Any]) -> str:
    return f"{FORMAT}.{urlsafe_base64_encode(zlib.compress(to_json(data), 9, _RAW_DEFLATE))}"


def unpack(token: str) -> tuple[dict[str, Any], int]:
    """The data and its format version."""
    # Chat programs leave the sentence's punctuation on a link.
    match = _TOKEN.fullmatch(token.strip().rstrip(".,;:!)"))
    if not match:
        raise RuleError("bad_link")
    inflater = zlib.decompressobj(_RAW_DEFLATE)
    try:
        data = _OBJECT.validate_json(inflater.decompress(urlsafe_base64_decode(match[2]), LARGEST_INFLATED))
    except (ValueError, zlib.error) as error:
        raise RuleError("bad_link") from error
    if not inflater.eof:
        raise RuleError("bad_link")
    return data, int(match[1])


def token_of(system: AnySystem, inputs: Inputs) -> str:
    return pack(system.dump(inputs))


def inputs_of(system: AnySystem, token: str) -> Any:
    """Raises RuleError or ValidationError."""
    return system.restore(*unpack(token))
