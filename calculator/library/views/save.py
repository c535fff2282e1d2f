"""Saving from a calculator."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from calculator.library.access import personal
from calculator.library.gists import gist_of_build
from calculator.library.refusals import SaveRefused
from calculator.library.saving import save_posted
from calculator.library.store import BUILD
from calculator.live.calculation import Calculation
from calculator.live.page import render_page
from calculator.system import AnySystem


@require_POST
@personal
def save(request: HttpRequest, system: AnySystem) -> HttpResponse:
    calculation = Calculation.posted(system, request.POST)
    if calculation.errors:
        return render_page(request, calculation)
    gist = gist_of_build(system, calculation.inputs, calculation.result)
    try:
        return save_posted(request, BUILD, system, calculation.stored, gist)
    except SaveRefused as refused:
        return refused.mark(render_page(request, calculation, save_refused=refused))
