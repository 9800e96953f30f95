"""The small part of a library that is written in LLVM's text: it chooses which code to run."""

from collections.abc import Collection
from typing import Any, cast

from compiler.targets import Version
from compiler.units import Entry, first_kind
from noguess.engine import frames, workspace
from noguess.engine.native.blocks import (
    RESULTS,
    AddressKind,
    ArrayKind,
    fields_of,
    is_record,
    results_of,
    tag_of,
)
from noguess.engine.native.library import BEST_INSTRUCTIONS, INSTRUCTIONS

Compiled = Collection[tuple[Entry, Version]]

_CHOOSER = """
define i32 @{symbol}(ptr %block) {{
  %first = getelementptr i64, ptr %block, i64 {results}
  %record = load ptr, ptr %first
  %whole_tag = load i64, ptr %record
  %tag = and i64 %whole_tag, {mask}
  switch i64 %tag, label %no_such_version [ {labels} ]
no_such_version:
  ret i32 1
{calls}
}}
"""
_CALL = """
{symbol}:
  %{symbol}.status = tail call i32 @{symbol}(ptr %block)
  ret i32 %{symbol}.status
"""
_IS_COMPILED = """
define i32 @{symbol}(ptr %block) {{
  %first = getelementptr i64, ptr %block, i64 {results}
  %tag = load i64, ptr %first
  store i64 1, ptr %block
  switch i64 %tag, label %no [ {labels} ]
no:
  store i64 0, ptr %block
  br label %yes
yes:
  ret i32 0
}}
"""
_ASKS_THE_PROCESSOR = f"""
define i32 @{frames.best_instructions.symbol}(ptr %block) {{
  %best = call i32 @{BEST_INSTRUCTIONS}()
  %word = zext i32 %best to i64
  store i64 %word, ptr %block
  ret i32 0
}}
"""
# A C function that puts its arguments in a block. One that takes an engine is also `_GUARDED`.
_C_FUNCTION = """
define {returns} @{name}({parameters}) {{
  %block = alloca i64, i32 {words}
{stores}
{call}
  %result = load {loaded}, ptr %block
  ret {result}
}}
"""
_GUARDED = """
  %is_null = icmp eq ptr %argument0, null
  br i1 %is_null, label %no_engine, label %run
no_engine:
  ret i32 2
run:
  %raised = call i32 @{symbol}(ptr %block)
  %has_raised = icmp ne i32 %raised, 0
  br i1 %has_raised, label %failed, label %done
failed:
  call i32 @{failure}(ptr %block)
  br label %done
done:
"""

# The bits are those of Intel's manual, under CPUID. Instructions can be used only if the system
# also saves their registers, which XGETBV tells, and that may be asked only if OSXSAVE is set.
_AVX2_IN_LEAF_1 = sum(1 << bit for bit in (0, 9, 12, 13, 19, 20, 22, 23, 27, 28, 29))
_AVX2_IN_LEAF_7 = sum(1 << bit for bit in (3, 5, 8))  # BMI1, AVX2, BMI2.
_AVX2_IN_EXTENDED_LEAF = sum(1 << bit for bit in (0, 5))  # LAHF, LZCNT.
_AVX512_IN_LEAF_7 = sum(1 << bit for bit in (16, 17, 28, 30, 31))  # F, DQ, CD, BW, VL.
_AVX512_IN_LEAF_7_ECX = sum(1 << bit for bit in (1, 6, 14))  # VBMI, VBMI2, VPOPCNTDQ.
_BEST_ON_X86 = f"""
%registers = type {{ i32, i32, i32, i32 }}

define internal i1 @has(i32 %register, i32 %wanted) {{
  %found = and i32 %register, %wanted
  %all = icmp eq i32 %found, %wanted
  ret i1 %all
}}

define internal %registers @cpuid(i32 %leaf) {{
  %found = call %registers asm "cpuid", "={{ax}},={{bx}},={{cx}},={{dx}},0,2"(i32 %leaf, i32 0)
  ret %registers %found
}}

define i32 @{BEST_INSTRUCTIONS}() {{
  %leaf_1 = call %registers @cpuid(i32 1)
  %ecx_1 = extractvalue %registers %leaf_1, 2
  %has_avx = call i1 @has(i32 %ecx_1, i32 {_AVX2_IN_LEAF_1})
  br i1 %has_avx, label %newer, label %baseline
baseline:
  ret i32 0
newer:
  %state = call {{ i32, i32 }} asm sideeffect "xgetbv", "={{ax}},={{dx}},{{cx}}"(i32 0)
  %saved = extractvalue {{ i32, i32 }} %state, 0
  %leaf_7 = call %registers @cpuid(i32 7)
  %ebx_7 = extractvalue %registers %leaf_7, 1
  %ecx_7 = extractvalue %registers %leaf_7, 2
  %extended = call %registers @cpuid(i32 u0x80000001)
  %ecx_extended = extractvalue %registers %extended, 2

  %saves_256 = call i1 @has(i32 %saved, i32 u0x6)
  %has_avx2 = call i1 @has(i32 %ebx_7, i32 {_AVX2_IN_LEAF_7})
  %has_lzcnt = call i1 @has(i32 %ecx_extended, i32 {_AVX2_IN_EXTENDED_LEAF})
  %has_all_256 = and i1 %has_avx2, %has_lzcnt
  %avx2 = and i1 %has_all_256, %saves_256

  %saves_512 = call i1 @has(i32 %saved, i32 u0xE6)
  %has_avx512 = call i1 @has(i32 %ebx_7, i32 u0x{_AVX512_IN_LEAF_7:X})
  %has_vbmi = call i1 @has(i32 %ecx_7, i32 {_AVX512_IN_LEAF_7_ECX})
  %has_all_512 = and i1 %has_avx512, %has_vbmi
  %avx512 = and i1 %has_all_512, %saves_512

  %at_least_avx2 = select i1 %avx512, i32 2, i32 1
  %best = select i1 %avx2, i32 %at_least_avx2, i32 0
  ret i32 %best
}}
"""
_BEST_ELSEWHERE = f"define i32 @{BEST_INSTRUCTIONS}() {{\n  ret i32 0\n}}\n"

# Windows grows a stack only when it is touched a page at a time, so LLVM calls `__chkstk` with the
# size of a large frame in RAX. It also marks code that uses floats by naming `_fltused`.
_FOR_WINDOWS = r"""
@_fltused = constant i32 0

define void @__chkstk() naked {
  call void asm sideeffect "
      push %rcx
      push %rax
      lea 24(%rsp), %rcx
  1:  sub $$4096, %rcx
      test %rcx, (%rcx)
      sub $$4096, %rax
      ja 1b
      pop %rax
      pop %rcx
      ret", ""()
  unreachable
}
"""


def text_for(triple: str, entries: Collection[Entry], compiled: Compiled) -> str:
    """All that a library needs besides its kernels. It must run on every processor."""
    choices = {
        entry: _choices(entry, compiled) for entry in entries if entry.has_body or entry.cases
    }
    tags = {tag for entry in entries if entry.cases for tag in choices[entry]}
    labels = " ".join(f"i64 {tag}, label %yes" for tag in sorted(tags))
    texts = [_IS_COMPILED.format(symbol=frames.is_compiled.symbol, results=RESULTS, labels=labels)]
    texts += [_chooser(entry, symbols) for entry, symbols in choices.items()]
    texts += [_c_function(entry) for entry in entries if entry.name_in_c]
    texts += [f"declare i32 @{version.symbol_of(entry)}(ptr)\n" for entry, version in compiled]
    texts += [_BEST_ON_X86 if triple.startswith("x86") else _BEST_ELSEWHERE, _ASKS_THE_PROCESSOR]
    return "".join(texts) + (_FOR_WINDOWS if "windows" in triple else "")


def _choices(entry: Entry, compiled: Compiled) -> dict[int, str]:
    """For each tag of its first argument, the best version that such a processor can run."""
    found = [(each, version) for each, version in compiled if each in (entry.cases or [entry])]
    choices = {}
    for each, version in sorted(found, key=lambda pair: INSTRUCTIONS.index(pair[1].instructions)):
        for instructions in range(INSTRUCTIONS.index(version.instructions), len(INSTRUCTIONS)):
            record = cast(Any, first_kind(each))
            frame = version.frame.number if version.frame else 0
            tag = tag_of(record, frame, instructions) if entry.cases or frame else instructions
            choices[tag] = version.symbol_of(each)
    return choices


def _chooser(entry: Entry, choices: dict[int, str]) -> str:
    """It fails if the version that it needs was not compiled."""
    calls = [_CALL.format(symbol=symbol) for symbol in dict.fromkeys(choices.values())]
    by_class, first = max(choices, default=0) > 0xFF, first_kind(entry)
    has_tag = is_record(first) or first == _ENGINE
    if calls and not by_class and (len(calls) == 1 or not has_tag):
        return f"define i32 @{entry.symbol}(ptr %block) {{{calls[0]}}}\n"
    labels = " ".join(f"i64 {tag}, label %{symbol}" for tag, symbol in choices.items())
    mask = -1 if by_class else 0xFF
    return _CHOOSER.format(
        symbol=entry.symbol, results=RESULTS, mask=mask, labels=labels, calls="".join(calls)
    )


def _c_function(entry: Entry) -> str:
    def in_c(kind: object) -> str:
        return "ptr" if kind is AddressKind or isinstance(kind, ArrayKind) else "i32"

    kinds = list(map(in_c, fields_of(entry.function).values()))
    returns = next(map(in_c, results_of(entry.function)), "void")
    stores = [
        f"  %word{at} = {'ptrtoint' if kind == 'ptr' else 'sext'} {kind} %argument{at} to i64\n"
        f"  %place{at} = getelementptr i64, ptr %block, i64 {RESULTS + at}\n"
        f"  store i64 %word{at}, ptr %place{at}\n"
        for at, kind in enumerate(kinds)
    ]
    call = _GUARDED if first_kind(entry) == _ENGINE else "  call i32 @{symbol}(ptr %block)"
    return _C_FUNCTION.format(
        name=entry.name_in_c,
        returns=returns,
        parameters=", ".join(f"{kind} %argument{at}" for at, kind in enumerate(kinds)),
        words=RESULTS + len(kinds),
        stores="".join(stores),
        call=call.format(symbol=entry.symbol, failure=workspace.status_of_failure.symbol),
        loaded="i32" if returns == "void" else returns,
        result="void" if returns == "void" else f"{returns} %result",
    )


_ENGINE = first_kind(workspace.status_of_failure)
