"""Usage: gdal_stubs.py OUTPUT NM OBJECT...

Writes x86-64 assembly with a stub for each function of GDAL's that the objects call. A stub jumps
to the address in its row of the table `wayfield_gdal_imports`, which wayfield/_gdal.py fills in.
"""

import re
import subprocess
import sys
from pathlib import Path

GDAL_NAME = r"(?m)^(?:CPL|CSL|GDAL|OCT|OGR|OSR|VSI|_ZN19OGRSpatialReference)\w+"

START = """
    .section .note.GNU-stack, "", @progbits
    .data
    .balign 8
    .globl wayfield_gdal_imports
wayfield_gdal_imports:
"""
STUB = """
    .text
    .globl {name}
    .hidden {name}
    .type {name}, @function
{name}:
    jmp *2f(%rip)
    .section .rodata
1:  .asciz "{name}"
    .data
    .quad 1b
2:  .quad 0
"""
END = "    .quad 0, 0\n"

output, nm, *objects = sys.argv[1:]
called = subprocess.check_output([nm, "--undefined-only", "--portability", *objects], text=True)
stubs = [STUB.format(name=name) for name in sorted(set(re.findall(GDAL_NAME, called)))]
Path(output).write_text("".join([START, *stubs, END]))
