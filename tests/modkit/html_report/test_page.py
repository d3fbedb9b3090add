import re
import shutil
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256

import pytest
from lxml import html

from modkit.cli.main import main
from modkit.html_report.charts import lay_out
from modkit.rules.rule import Chart
from tests.helpers import opened, write
from tests.modkit.diff.test_comparing import commit

HOSTILE = '</text></svg><script>alert(1)</script><img src=x onerror="a">\'&amp;{new}'


def report(request, target, *words, status=0):
    base = ["--base", str(request.base)] if request.base else []
    assert main(["report", str(request.path), *map(str, words), "-o", str(target), *base]) == status
    return None if status else html.fromstring(target.read_bytes())


def text_of(page, section):
    return " ".join(" ".join(page.get_element_by_id(section).itertext()).split())


def test_a_page_has_effects_charts_saves_findings_and_changes(demo, tmp_path):
    mod = opened(demo.civ4)
    mod.set("GOLDEN_AGE_LENGTH", "value", 10)
    mod.add("CivicInfo", "CIVIC_NEW", clone=mod.entries("CivicInfo")[0])
    mod.set("CIVIC_NEW", "Upkeep", "UPKEEP_NOWHERE")
    mod.save()
    page = report(demo.civ4, tmp_path / "a.html")
    assert "Normal: a golden age lasts 10 turns (was 8)" in text_of(page, "effects")
    assert page.xpath("//article/svg[path[@class='old'] and path[@class='new']]")
    assert "CIVIC_NEW" in text_of(page, "saves")
    assert re.search(r"UPKEEP_NOWHERE.*CIV4CivicInfos.xml:\d+", text_of(page, "findings"))
    assert "GOLDEN_AGE_LENGTH value 8 → 10" in text_of(page, "changes")


@pytest.mark.parametrize("name", ["civ4", "old_world"])
def test_it_stands_alone_and_names_no_folder_of_the_author(demo, tmp_path, name):
    request = getattr(demo, name)
    broken = sorted(request.path.rglob("*[Ss]peed*.xml" if name == "civ4" else "culture*.xml"))[0]
    write(broken, broken.read_bytes()[:-30])
    page = report(request, tmp_path / "a.html")
    source = (tmp_path / "a.html").read_text("utf-8")
    assert broken.name in page.xpath("string(//p[@class='caveat'])")
    assert demo.folder.name not in source
    assert tmp_path.name not in source
    assert not re.search(r"https?:|url\(|@import|<script|<link| src=| style=", source)
    assert all(link.startswith("#") for link in page.xpath("//@href"))
    digest = b64encode(sha256(page.find(".//style").text.encode()).digest()).decode()
    (policy,) = page.xpath("//meta[@http-equiv='Content-Security-Policy']/@content")
    assert policy.startswith(f"default-src 'none'; style-src 'sha256-{digest}'")


def test_text_from_the_mod_stays_text(demo, tmp_path):
    request = replace(demo.civ4, path=demo.civ4.path.with_name("A&lt;b 'c'"))
    shutil.copytree(demo.civ4.path, request.path)
    mod = opened(request)
    mod.set("GAMESPEED_EPIC", "Description", HOSTILE)
    mod.set("GAMESPEED_EPIC", "iGoldenAgePercent", 300)
    mod.set("GAMESPEED_NORMAL", "Description", "Back\u202ewards")
    mod.save()
    page = report(request, tmp_path / "a.html")
    assert page.findtext(".//h1") == request.path.name
    assert HOSTILE in text_of(page, "effects")
    assert HOSTILE in text_of(page, "changes")
    assert any(text.startswith("</text></svg>") for text in page.xpath("//svg/text/text()"))
    assert not page.xpath("//script | //img | //@onerror")
    assert "\u202e" not in page.text_content()


@pytest.mark.parametrize("content", [b"<!DOCTYPE html>\n<p>My site", b""])
def test_only_a_report_is_overwritten(demo, tmp_path, capsys, content):
    theirs, ours = write(tmp_path / "index.html", content), tmp_path / "ours.html"
    report(demo.old_world, theirs, status=2)
    assert theirs.read_bytes() == content
    assert "left alone" in capsys.readouterr().err
    report(demo.old_world, ours)
    first = ours.read_bytes()
    write(ours, first.replace(b"\n", b"\r\n"))
    report(demo.old_world, ours)
    assert ours.read_bytes() == first


def test_a_report_of_the_first_release_is_overwritten(demo, tmp_path):
    opening = b"<!DOCTYPE html>\n<!-- Modkit report, format 1 -->\n"
    target = write(tmp_path / "old.html", opening + b'<html lang="en"><body></body></html>\n')
    assert report(demo.old_world, target).findtext(".//h1") == demo.old_world.path.name
    assert target.read_bytes().startswith(opening)


def test_what_cannot_be_written_is_refused(demo, tmp_path):
    (tmp_path / "folder.html").mkdir()
    report(demo.old_world, tmp_path / "folder.html", status=2)
    report(demo.old_world, tmp_path / "a.xml", status=2)
    report(demo.civ2, tmp_path / "a.html", status=2)
    report(demo.civ4, tmp_path / "a.html", demo.old_world.path, status=2)
    assert not [*tmp_path.glob("a.*")]


def test_two_versions(demo, tmp_path):
    earlier = replace(demo.old_world, path=shutil.copytree(demo.old_world.path, tmp_path / "v1"))
    commit(demo.old_world.path)
    mod = opened(demo.old_world)
    mod.set("CULTURE_STRONG", "iThreshold", 4000)
    mod.save()
    for page, name in (
        (report(earlier, tmp_path / "a.html", demo.old_world.path), "v1"),
        (report(demo.old_world, tmp_path / "b.html", "--revision", "HEAD"), "revision HEAD"),
    ):
        assert page.findtext(".//header/p").endswith(f"from {name}")
        assert "Legendary takes 460 turns (was 360)" in text_of(page, "effects")


@pytest.mark.parametrize("top", [0.03, 1, 7, 2050, -4000, 2**31 - 1])
def test_lines_stay_within_their_axes(top):
    old, new = (Chart.line("x", "y", [(0, 0), (60, y)]) for y in (top / 2, top))
    lines = lay_out(old, new, 30)
    levels = [round(lines.up(tick), 1) for tick in lines.up.ticks]
    heights = [float(y) for y in re.findall(r" ([\d.]+)", lines.new)]
    assert 2 <= len(levels) <= 9
    assert len(heights) == 2
    assert all(min(levels) <= y <= max(levels) for y in heights)
