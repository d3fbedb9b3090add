"""Text files for the demo scenario."""

RULES = """\
; Our own small rules
@COSMIC
3      ; roads
2

@CIVILIZE
Sailing,   4,-2,  nil, nil, 0, 1    ; AFl
Charts,    5, 1,  AFl, nil, 0, 3    ; Alp
Sorcery,   1, 0,  no,  no,  0, 3    ; Amp

@UNITS
Farmers,  nil, 0,  1.,0,  0a,1d,  2h,1f,  4,0,  5, nil, 000000000000000
Raft,     Alp, 2,  3.,0,  1a,1d,  1h,1f,  4,2,  4, AFl, 000000000100000
Militia,  nil, 0,  1.,0,  1a,2d,  3h,1f,  1,0,  1, nil, 000000000000000

: a comment with the wrong mark
@UNITS_ADVANCED
1, 2
"""


def labels(count=440, declared=440):
    words = ["Before", "After", *(f"Word {number}" for number in range(2, count))]
    return "\n".join(["@LABELS", str(declared), *words, ""])


def events(*conditions, actions="TEXT\n^Hello.\nturn=99\nENDTEXT"):
    bodies = (f"@IF\n{condition}\n@THEN\n{actions}\n@ENDIF\n\n" for condition in conditions)
    return f"@BEGINEVENTS\n{''.join(bodies)}@ENDEVENTS\n"


def whole_rules(*, test_of_time=False):
    """Every section, as long as the game needs it. Its first units are those of `RULES`."""
    names = ["Sailing", "Charts", *(f"Lore {number}" for number in range(2, 100))]
    advances = [
        f"{name}, 4, 0, {'AFl' if name == 'Charts' else 'nil'}, nil, 0, 1" for name in names
    ]
    cosmic = [3, 2, 2, 10, 10, 1, 2, 7, 14, 8, 12, 10, 20, 3, 3, 10, 0, 50, 50, 10, 75, 5]
    works = "yes, 1, 5, 1, no, 0, 0, 0, Pln,"
    tables = {
        "COSMIC": [*map(str, cosmic + [1] * 10 * test_of_time)],
        "CIVILIZE": advances,
        "IMPROVE": [f"Hall {n}, 4, 1, nil," for n in range(67 + test_of_time)],
        "ENDWONDER": [f"nil, ; wonder {n}" for n in range(28)],
        "UNITS": RULES.partition("@UNITS\n")[2].splitlines()[:3],
        "TERRAIN": [f"Ground {n}, 1, 2, 1, 1, 0, {works * (n < 11)}" for n in range(33)],
        "GOVERNMENTS": ["Rule, King, Queen"] * 7,
        "LEADERS": ["He, She, 0, 1, 1, Folk, Folkish, 0, 0, 0"] * 21,
        "CARAVAN": ["Salt,"] * 16,
        "ORDERS": ["Wait, W"] * (11 + test_of_time),
        "DIFFICULTY": ["Easy"] * 6,
        "ATTITUDES": ["Calm"] * 9,
    }
    return "".join(f"@{name}\n" + "\n".join(rows) + "\n\n" for name, rows in tables.items())


def create(unit="Militia", owner="Traders", locations="10,10", home="none"):
    """On the demo's island, 10,10 is Westhaven, 20,14 is hills and 0,0 is sea."""
    parameters = f"unit={unit}\nowner={owner}\nveteran=no\nhomecity={home}"
    return f"CREATEUNIT\n{parameters}\nlocations\n{locations}\nendlocations"
