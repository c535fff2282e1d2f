"""The limit on writes. Buckets are rows, so that every worker sees the same ones."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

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


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def client_of(request: HttpRequest) -> str:
    """The nearest address that is not a trusted proxy. Hops further left are the client's own word."""
    proxies = [ip_network(proxy, strict=False) for proxy in settings.CRITLAB_TRUSTED_PROXIES]
    client = _address(request.META.get("REMOTE_ADDR", ""))
    for hop in reversed(request.headers.get("X-Forwarded-For", "").split(",")):
        if client is None or not any(client in proxy for proxy in proxies):
            break
        if (forwarded := _address(hop)) is None:
            break
        client = forwarded
    if isinstance(client, IPv6Address):
        # One subscriber has a whole /64.
        return str(ip_network((int(client), 64), strict=False) if int(client) >> 64 else client)
    return str(client)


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
