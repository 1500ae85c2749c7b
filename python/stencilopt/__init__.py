"""Optimizes the stencils of copy-and-patch JITs, and proves the result.

`cpython_header` writes CPython's `jit_stencils.h`. The optimizer classes stand in for those of CPython's `Tools/jit/_optimizers.py`:

    import stencilopt as _optimizers

`optimize` and `verify` work on text. All of them release the GIL while they optimize and prove.
"""

import dataclasses
import hashlib
import os
import pathlib
import re
import tempfile
import typing
import warnings
from collections.abc import Iterable, Sequence

from stencilopt import _native

__all__ = [
    "Contract",
    "Error",
    "FallbackWarning",
    "InputError",
    "Optimizer",
    "OptimizerAArch64",
    "OptimizerX86",
    "PatternWarning",
    "ProofError",
    "cpython_header",
    "fingerprint",
    "optimize",
    "verify",
]


class Error(Exception):
    """Its text is the diagnostic that the command line prints. `line` counts from 1, if one line is at fault."""

    def __init__(self, diagnostic: str, line: int | None = None) -> None:
        super().__init__(diagnostic)
        self.line = line


class InputError(Error, ValueError):
    """The assembly is refused, or does not fit the options."""


class ProofError(Error):
    """Two stencils differ, or could not be proved the same."""


class FallbackWarning(UserWarning):
    """A stencil is right but less optimized, because its best form did not prove. This is a bug of stencilopt's."""


class PatternWarning(UserWarning):
    """A pattern matches nothing in the text, so it may be misspelt."""


@dataclasses.dataclass(frozen=True)
class Contract:
    """A promise that only the registers `live_out` carry values to the continuation and the side exits.

    Registers that the stencils' `convention` preserves stay live too. `narrowed` gives fewer registers for the stencils,
    side exits and continuations whose names match a pattern. An optimizer's stencil has its file's name.
    """

    live_out: Sequence[str]
    convention: typing.Literal["c", "preserve-none"] | None = None
    narrowed: dict[str, Sequence[str]] = dataclasses.field(default_factory=dict, hash=False)


@dataclasses.dataclass
class _Options:
    target: str | None = None
    entry: str | None = None
    continuation: str | None = None
    exits: str | None = None
    contract: Contract | None = None
    reserve_frame_pointer: bool = False
    keep_last_jump: bool = False
    keep_cfi: bool = False


def _encoded(text: str | bytes) -> bytes:
    return text.encode(errors="surrogateescape") if isinstance(text, str) else text


def _warn(messages: list[str], category: type[Warning] = FallbackWarning) -> None:
    for message in messages:
        warnings.warn(message, category, stacklevel=3)


def optimize(
    text: typing.AnyStr,
    *,
    target: str | None = None,
    entry: str | None = None,
    continuation: str | None = None,
    exits: str | None = None,
    contract: Contract | None = None,
    reserve_frame_pointer: bool = False,
    keep_last_jump: bool = False,
    keep_cfi: bool = False,
) -> typing.AnyStr:
    """Returns the optimized assembly, which is proved equal to `text`.

    The options are those of `stencilopt opt`. Without them, the target is read off the text and the names are CPython's.
    """
    options = _Options(target, entry, continuation, exits, contract, reserve_frame_pointer, keep_last_jump, keep_cfi)
    optimized, fallbacks, unmatched = _native.optimize(_encoded(text), options)
    _warn(fallbacks)
    _warn(unmatched, PatternWarning)
    return optimized.decode(errors="surrogateescape") if isinstance(text, str) else optimized


def verify(
    before: str | bytes,
    after: str | bytes,
    *,
    target: str | None = None,
    entry: str | None = None,
    continuation: str | None = None,
    exits: str | None = None,
    contract: Contract | None = None,
) -> None:
    """Raises `ProofError` unless each stencil of `before` is proved equal to the one of its name in `after`."""
    options = _Options(target, entry, continuation, exits, contract)
    _warn(_native.verify(_encoded(before), _encoded(after), options), PatternWarning)


def cpython_header(
    files: Iterable[str | os.PathLike[str]],
    *,
    target: str | None = None,
    compiler: str | os.PathLike[str] | None = None,
) -> str:
    """Returns CPython's `jit_stencils.h`, as `stencilopt build --emit cpython` prints it.

    `files` hold the assembly of each uop and of the shim, under their names. `compiler` is the clang that made them.
    """
    with tempfile.TemporaryDirectory() as folder:
        header, fallbacks = _native.cpython_header(list(files), folder, target, compiler)
        _warn(fallbacks)
        return header.read_text()


def fingerprint() -> bytes:
    """Bytes that change with each build of stencilopt, for the digest that says when to make the stencils again."""
    return hashlib.sha256(pathlib.Path(_native.__file__).read_bytes()).digest()


# Whatever is no label, directive or comment.
_INSTRUCTION = re.compile(rb'\s*(?:[\w."$?@]+:\s*)*+(?!//)[^\s.#;]')


@dataclasses.dataclass
class Optimizer:
    """The step for an architecture that has no subclass.

    It knows no instructions, so it changes none and proves nothing: it puts a local label after the last one, and
    writes that label in place of `_JIT_CONTINUE`.
    """

    path: str | os.PathLike[str]
    _: dataclasses.KW_ONLY
    label_prefix: str
    symbol_prefix: str
    # Matches the directive that declares a function, which tells COFF from the other formats.
    re_global: re.Pattern[str]
    # Whether the subclasses refuse a stencil that writes the frame pointer.
    frame_pointers: bool = False
    contract: Contract | None = None

    supports_small_constants: typing.ClassVar[bool] = False

    def run(self) -> None:
        """Rewrites the file in place. If it raises, the file is as it was."""
        if self.contract is not None:
            raise ValueError("a contract needs OptimizerX86 or OptimizerAArch64")
        label = f"{self.label_prefix}_JIT_CONTINUE".encode()
        symbol = re.escape(f"{self.symbol_prefix}_JIT_CONTINUE".encode())
        text = pathlib.Path(self.path).read_bytes()
        lines = re.sub(rb"\b%b\b" % symbol, lambda _: label, text).splitlines()
        ends = [number for number, line in enumerate(lines, 1) if _INSTRUCTION.match(line)]
        if not ends:
            raise InputError(f"error: {os.fspath(self.path)}: there is no instruction; give the output of clang -S")
        if label + b":" not in lines:
            lines.insert(ends[-1], label + b":")
        _native.replace(self.path, text, b"\n".join([*lines, b""]))

    def _options(self, architecture: str) -> _Options:
        if self._is_coff():
            system = "pc-windows-msvc"
        else:
            system = "apple-darwin" if self.symbol_prefix else "unknown-linux-gnu"
        return _Options(f"{architecture}-{system}", contract=self.contract, reserve_frame_pointer=self.frame_pointers)

    def _is_coff(self) -> bool:
        return self.re_global.match("\t.def\tf;") is not None


class OptimizerX86(Optimizer):
    """Optimizes and proves a stencil for x86-64, or for i686 on Windows."""

    def run(self) -> None:
        """Rewrites the file in place. If it raises, the file is as it was."""
        architecture = "i686" if self._is_coff() and self.symbol_prefix else "x86_64"
        _warn(_native.rewrite(self.path, self._options(architecture)))


class OptimizerAArch64(Optimizer):
    """Optimizes and proves a stencil for AArch64."""

    supports_small_constants = True

    def run(self) -> None:
        """Rewrites the file in place. If it raises, the file is as it was."""
        _warn(_native.rewrite(self.path, self._options("aarch64")))
