"""An interpreter for the part of C++ in which formulas are written. It knows no game.

A function's syntax tree is turned into Python closures, which only ever touch the values of this
package. Nothing of the code reaches a compiler, `eval`, a file or the system.
"""
