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
