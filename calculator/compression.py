"""Compressing responses where that makes them arrive sooner."""

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.middleware.gzip import GZipMiddleware

# TCP sends about this much before it first waits for an answer.
FIRST_FLIGHT = 13_000


class CompressionMiddleware(GZipMiddleware):
    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if isinstance(response, HttpResponse) and len(response.content) < FIRST_FLIGHT:
            return response
        return super().process_response(request, response)
