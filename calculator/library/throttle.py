"""The limit on writes. Buckets are rows, so that every worker sees the same ones."""

import math
import time
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.db.models import F
from django.db.models.functions import Greatest
from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from calculator.library.models import Bucket
from calculator.library.refusals import SaveRefused
from calculator.translating import gettext as _

MINUTE = 60.0


def client_of(request: HttpRequest) -> str:
    """`hosting.proxy` has already put the client behind a trusted proxy into REMOTE_ADDR."""
    text: str = request.META.get("REMOTE_ADDR", "")
    try:
        address = IPv6Address(text)
    except ValueError:
        return text
    # One subscriber has a whole /64.
    return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))


def _bucket(request: HttpRequest, purpose: str) -> str:
    return salted_hmac(purpose, client_of(request), algorithm="sha256").hexdigest()


def seconds_to_wait(request: HttpRequest, purpose: str, rate: int) -> int:
    """Takes a token and gives 0, if there is one. A bucket holds a minute's tokens and refills evenly."""
    client, now, cost = _bucket(request, purpose), time.time(), MINUTE / rate
    # The millisecond absorbs rounding in the sum of costs.
    last_with_token = now + MINUTE - cost + 0.001
    while not Bucket.objects.filter(client=client, full_at__lte=last_with_token).update(
        full_at=Greatest(F("full_at"), now) + cost
    ):
        bucket, new = Bucket.objects.get_or_create(client=client, defaults={"full_at": now + cost})
        if new:
            Bucket.objects.filter(full_at__lt=now).delete()
            break
        if bucket.full_at > last_with_token:
            return math.ceil(bucket.full_at - last_with_token)
    return 0


def take_token(request: HttpRequest) -> None:
    rate = settings.CRITLAB_WRITES_PER_MINUTE
    if rate and (wait := seconds_to_wait(request, "writes", rate)):
        message = _("Too many changes in a minute. Try again in %(seconds)s s.") % {"seconds": wait}
        raise SaveRefused(429, message, retry_after=wait)


def charge_for(request: HttpRequest, size: int) -> None:
    """An import counts as the largest saves that would store as much. Later writes wait the debt out."""
    if rate := settings.CRITLAB_WRITES_PER_MINUTE:
        cost = size // settings.DATA_UPLOAD_MAX_MEMORY_SIZE * MINUTE / rate
        Bucket.objects.update_or_create(
            client=_bucket(request, "writes"),
            defaults={"full_at": Greatest(F("full_at"), time.time()) + cost},
            create_defaults={"full_at": time.time() + cost},
        )
