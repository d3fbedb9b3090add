from parsers.xml.document import XmlDocument
from parsers.xml.grouping import group_by_path, with_shapes

ROOT = XmlDocument(
    b"""<r>
    <e><a>1</a><b><a> 2 </a></b></e>
    <e><a>1</a><!-- aside --><b><a>3<!-- aside -->4</a></b></e>
    <e>stray<a/></e>
    </r>"""
).root


def test_each_path_has_its_own_texts_once():
    groups = {group.tags: group.texts() for group in group_by_path(ROOT).below()}
    assert groups == {("a",): ["1"], ("b",): [], ("b", "a"): ["2", "34"]}


def test_elements_of_one_shape_have_one_example_and_are_all_found_again():
    shapes = [shape for shape, _ in group_by_path(ROOT).examples()]
    assert shapes == [("", ("a", "b")), ("stray", ("a",))]
    assert [*with_shapes(ROOT, "e", shapes[:1])] == ROOT[:2]
    assert [*with_shapes(ROOT, "e", shapes[1:])] == ROOT[2:]
