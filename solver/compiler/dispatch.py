"""The small part of a library that is written in LLVM's text: it chooses which code to run."""

from collections.abc import Collection, Iterable
from typing import Any, cast

from compiler.units import Entry, Version, first_kind
from noguess.engine.native.blocks import RESULTS, tag_of
from noguess.engine.native.library import BEST_INSTRUCTIONS

_CHOOSER = """
define i32 @{symbol}(ptr %block) {{
  %first = getelementptr i64, ptr %block, i64 {results}
  %record = load ptr, ptr %first
  %tag = load i64, ptr %record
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
@_fltused = global i32 0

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


def choosers(entries: Iterable[Entry], compiled: Collection[tuple[Entry, Version]]) -> str:
    """For each entry point that has cases or frames, a function that calls the right version.

    It goes by the tag of the first argument. If that version was not `compiled`, it fails.
    """
    texts, called = [], dict[str, None]()
    for entry in entries:
        serving = entry.cases or [entry]
        found = [(each, version) for each, version in compiled if each in serving]
        if found and found[0][1].symbol_of(found[0][0]) == entry.symbol:
            continue  # It has one version, which bears its name.
        symbols = {
            tag_of(cast(Any, first_kind(each)), version.frame): version.symbol_of(each)
            for each, version in found
        }
        assert len(symbols) == len(found), f"Two versions of {entry.symbol} have one tag."
        labels = " ".join(f"i64 {tag}, label %{symbol}" for tag, symbol in symbols.items())
        calls = "".join(_CALL.format(symbol=symbol) for symbol in symbols.values())
        texts += [_CHOOSER.format(symbol=entry.symbol, results=RESULTS, labels=labels, calls=calls)]
        called |= dict.fromkeys(symbols.values())
    return "".join([*texts, *(f"declare i32 @{symbol}(ptr)\n" for symbol in called)])


def support(triple: str) -> str:
    """What a native library needs besides kernels. It must run on every processor."""
    best = _BEST_ON_X86 if triple.startswith("x86") else _BEST_ELSEWHERE
    return best + (_FOR_WINDOWS if "windows" in triple else "")
