"""Who is really asking, and over what, when a reverse proxy stands in front."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin


def _address(text: str) -> IPv4Address | IPv6Address | None:
    try:
        address = ip_address(text.strip())
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def _trusted(address: IPv4Address | IPv6Address | None) -> bool:
    networks = (ip_network(proxy, strict=False) for proxy in settings.CRITLAB_TRUSTED_PROXIES)
    return address is not None and any(address in network for network in networks)


class ProxyMiddleware(MiddlewareMixin):
    """Sets `REMOTE_ADDR` and the scheme from forwarded headers, if a configured proxy sent the request."""

    def process_request(self, request: HttpRequest) -> None:
        meta = request.META
        if not settings.CRITLAB_TRUSTED_PROXIES or not _trusted(_address(meta.get("REMOTE_ADDR", ""))):
            return
        # Each proxy appends whom it heard from. Anything before the first stranger may be made up.
        for hop in reversed(meta.get("HTTP_X_FORWARDED_FOR", "").split(",")):
            if address := _address(hop):
                meta["REMOTE_ADDR"] = str(address)
            if not _trusted(address):
                break
        # A proxy that does not say is taken to serve the public address, or HTTPS would redirect forever.
        scheme = meta.get("HTTP_X_FORWARDED_PROTO", "").split(",")[0].strip().lower()
        scheme = scheme or settings.CRITLAB_BASE_URL.partition(":")[0]
        if scheme in ("http", "https"):
            meta["wsgi.url_scheme"] = scheme
