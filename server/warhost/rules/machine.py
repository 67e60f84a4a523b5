"""Runs compiled rules, an instruction at a time over a whole line of the sheet."""

import math

import numpy as np

from warhost.core.kernels import inlined, kernel, ordered
from warhost.core.records import Floats, FloatTable
from warhost.rules.program import LARGEST, Instructions, Op, Program


@inlined
def bounded(value: float) -> float:
    """`value` as a number that rules can hold. What has no answer, such as 0 / 0, is 0."""
    return min(max(value, -LARGEST), LARGEST) if value == value else 0.0


@ordered
def _arithmetic(op: int, a: Floats, b: Floats, out: Floats, columns: int) -> None:
    """From ADD to MAX, but for DIVIDE and POWER."""
    most = np.float32(LARGEST)
    if op == Op.ADD:
        for i in range(columns):
            out[i] = min(max(a[i] + b[i], -most), most)
    elif op == Op.SUBTRACT:
        for i in range(columns):
            out[i] = min(max(a[i] - b[i], -most), most)
    elif op == Op.MULTIPLY:
        for i in range(columns):
            out[i] = min(max(a[i] * b[i], -most), most)
    elif op == Op.MIN:
        for i in range(columns):
            out[i] = min(a[i], b[i])
    else:
        for i in range(columns):
            out[i] = max(a[i], b[i])


@kernel
def evaluate(program: Program, code: Instructions, sheet: FloatTable, columns: int) -> None:
    """Fill every slot after the facts, for the first `columns` columns."""
    zero, one, most = np.float32(0), np.float32(1), np.float32(LARGEST)
    for index in range(program.code_count):
        step = code[program.code_start + index]
        out, a, b = sheet[program.fact_count + index], sheet[step.a], sheet[step.b]
        op = step.op
        if op == Op.CONSTANT:
            constant = step.constant
            for i in range(columns):
                out[i] = constant
        elif op == Op.DIVIDE:
            for i in range(columns):
                ratio = a[i] / (b[i] + zero)  # adding zero turns a negative zero positive
                out[i] = min(max(ratio, -most), most) if ratio == ratio else zero
        elif op <= Op.MAX and op != Op.POWER:
            _arithmetic(op, a, b, out, columns)
        elif op == Op.LESS:
            for i in range(columns):
                out[i] = one if a[i] < b[i] else zero
        elif op == Op.AT_MOST:
            for i in range(columns):
                out[i] = one if a[i] <= b[i] else zero
        elif op == Op.EQUAL:
            for i in range(columns):
                out[i] = one if a[i] == b[i] else zero
        elif op == Op.SELECT:
            c = sheet[step.c]
            for i in range(columns):
                chosen, otherwise = b[i], c[i]
                out[i] = chosen if a[i] != zero else otherwise
        elif op == Op.SQRT:
            for i in range(columns):
                out[i] = math.sqrt(max(a[i], zero))
        elif op == Op.FLOOR:
            for i in range(columns):
                out[i] = np.floor(a[i])
        elif op == Op.EXP:
            for i in range(columns):
                out[i] = bounded(math.exp(a[i]))
        else:
            for i in range(columns):
                out[i] = bounded(math.pow(a[i] + zero, b[i]))
