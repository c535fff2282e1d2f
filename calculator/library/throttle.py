"""The limit on writes. Buckets are rows, so that every worker sees the same ones."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv6Address, IPv6Network

from django.conf import settings
from django.db import transaction
from django.db.models import F
from django.db.models.functions import Greatest
from django.http import HttpRequest
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from calculator.library.models import Bucket
from calculator.library.refusals import SaveRefused, database_faults_refused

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


def take_token(request: HttpRequest) -> None:
    """A bucket holds a minute's writes and refills evenly."""
    if not (rate := settings.CRITLAB_WRITES_PER_MINUTE):
        return
    client = salted_hmac("writes", client_of(request), algorithm="sha256").hexdigest()
    now, cost = time.time(), MINUTE / rate
    # The millisecond absorbs rounding in the sum of costs.
    last_with_token = now + MINUTE - cost + 0.001
    while not Bucket.objects.filter(client=client, full_at__lte=last_with_token).update(
        full_at=Greatest(F("full_at"), now) + cost
    ):
        bucket, new = Bucket.objects.get_or_create(client=client, defaults={"full_at": now + cost})
        if new:
            Bucket.objects.filter(full_at__lt=now).delete()
            return
        if bucket.full_at > last_with_token:
            wait = math.ceil(bucket.full_at - last_with_token)
            message = _("Too many changes in a minute. Try again in %(seconds)s s.") % {"seconds": wait}
            raise SaveRefused(429, message, retry_after=wait)


@contextmanager
def writing(request: HttpRequest) -> Iterator[None]:
    """Around every write: counted against the client, all or nothing, refused if the database fails."""
    with database_faults_refused():
        take_token(request)
        with transaction.atomic():
            yield
