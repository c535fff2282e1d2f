"""What every write goes through: the password, the limit, one transaction, and being done only once.

A form carries a token in `_once`, and a program may send an `Idempotency-Key`. The same token with the
same content is the same write, and gets the first one's answer.
"""

import json
import secrets
from collections.abc import Callable
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac

from calculator.library import access, password
from calculator.library.models import Receipt
from calculator.library.refusals import SaveRefused, database_faults_refused
from calculator.library.throttle import take_token
from calculator.translating import gettext as _

KEPT_FOR = timedelta(days=1)
KEY_HEADER = "Idempotency-Key"
# Whoever knows the key and the body is given the edit key again, so it must not be guessable.
SHORTEST_KEY = 16
_NOT_CONTENT = ("csrfmiddlewaretoken", "_password")


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass(frozen=True)
class Write:
    """`identity` is the token with the content. It is never stored, so the database gives no secret away."""

    identity: str
    receipt: Receipt

    @property
    def outcome(self) -> str:
        return self.receipt.outcome

    def secret(self, purpose: str) -> str:
        """A new secret, which a repeat of this write comes to again."""
        made = salted_hmac(purpose, self.receipt.salt + self.identity, algorithm="sha256")
        return made.hexdigest()[: access.SECRET_LENGTH]


# It gives what the answer needs, such as an address. A repeat gets that from the receipt.
Act = Callable[[Write], str | None]


def _once(identity: str, admit: Callable[[], None], act: Act) -> Write:
    """Without an `identity` there is nothing to know a repeat by."""
    digest = access.digest(identity)
    if identity and (receipt := Receipt.objects.filter(digest=digest).first()):
        return Write(identity, receipt)
    admit()
    receipt, new = Receipt(salt=new_token()), True
    if identity:
        Receipt.objects.filter(done_at__lt=timezone.now() - KEPT_FOR).delete()
    with transaction.atomic():
        if identity:
            # A twin in another worker waits here until the first is done.
            receipt, new = Receipt.objects.get_or_create(digest=digest, defaults={"salt": receipt.salt})
        if new:
            receipt.outcome = act(Write(identity, receipt)) or ""
            if identity:
                receipt.save()
    return Write(identity, receipt)


def write(
    request: HttpRequest,
    act: Act,
    *,
    needs_password: bool = True,
    upload: str = "",
    prepare: Callable[[], object] = lambda: None,
) -> Write:
    """A form's write. Raises SaveRefused.

    `upload` is the hash of a posted file. `prepare` is slow work: it is counted, but holds no lock.
    """
    identity = ""
    if request.POST.get("_once"):
        content = sorted(field for field in request.POST.lists() if field[0] not in _NOT_CONTENT)
        # The CSRF secret tells browsers apart, even one that has no library yet.
        identity = json.dumps([request.META.get("CSRF_COOKIE"), request.path, content, upload])

    def admit() -> None:
        take_token(request)
        prepare()

    def act_for_browser(doing: Write) -> str | None:
        access.offer_cookie(request, doing.secret("cookie"))
        return act(doing)

    with database_faults_refused():
        if needs_password:
            password.require_of_browser(request)
        done = _once(identity, admit, act_for_browser)
    # A second click drops the first answer, and with it a newcomer's cookie.
    access.offer_cookie(request, done.secret("cookie"))
    return done


def write_for_program(request: HttpRequest, act: Act) -> Write:
    """The API's write. Raises SaveRefused."""
    identity = ""
    if (key := request.headers.get(KEY_HEADER)) and len(key) < SHORTEST_KEY:
        message = _("Make “%(header)s” at least %(least)s random characters, such as a UUID.")
        raise SaveRefused(422, message % {"header": KEY_HEADER, "least": SHORTEST_KEY})
    if key:
        sender = request.headers.get("Authorization")
        identity = json.dumps([key, sender, request.method, request.path, request.body.hex()])
    with database_faults_refused():
        password.require_of_program(request)
        return _once(identity, lambda: take_token(request), act)
