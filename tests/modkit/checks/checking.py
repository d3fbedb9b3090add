"""Running `check` in a test."""

from pathlib import Path

from tests.helpers import opened


def found(request, **options):
    findings = opened(request, **options).check()["findings"]
    return {f["key"]: f | {"at": (Path(f["file"]).name, f["line"])} for f in findings}


def fixed(request):
    project = opened(request)
    project.check(fix=True)
    project.save()
