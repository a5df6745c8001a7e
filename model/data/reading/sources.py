"""Files and pasted cells, as text."""

import codecs
import io
import re
import stat
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from model import limits
from model.data.reading import workbooks
from model.data.reading.options import ReadOptions, Remarks
from model.errors import InputError
from model.interruption import checkpoint
from model.wording import quoted

_ARFF_DATA = re.compile(r"^[ \t]*@data\b", re.I | re.M)
_ARFF_ATTRIBUTE = re.compile(r"""^[ \t]*@attribute\s+(?:'(.*?)'|"(.*?)"|([^\s{]+))""", re.I | re.M)
_OTHER_FORMAT = re.compile(r'\s*(\{\s*"|\[\s*[\[{]|<(\?xml|!doctype|html|table)|\{\\rtf)', re.I)
_HEAD_CHARACTERS = 2**20


@dataclass(frozen=True)
class Text:
    """A table's text, kept as bytes and decoded a block at a time."""

    content: bytes
    codec: str = "utf-8"
    # The encoding and the sheet, where they apply.
    encoding: str | None = None
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    # Only the top of the file was loaded.
    partial: bool = False
    # An ARFF file's columns, and the lines that declare them.
    declared_names: tuple[str, ...] = ()
    declaration_lines: int = 0

    def open(self) -> io.TextIOWrapper:
        """Any line end reads as a line feed."""
        return io.TextIOWrapper(io.BytesIO(self.content), self.codec, "ignore" if self.partial else "strict")

    @property
    def most_lines(self) -> int:
        return 1 + (count_bytes(self.content, "\n") or count_bytes(self.content, "\r"))


def count_bytes(content: bytes, character: str) -> int:
    """Several times faster than bytes.count."""
    codes, step = np.frombuffer(content, np.uint8), 2**18
    return sum(
        int(np.count_nonzero(codes[n : n + step] == ord(character))) for n in range(0, len(codes), step)
    )


def load(source: Path | str, options: ReadOptions, remarks: Remarks, most_bytes: int | None = None) -> Text:
    if isinstance(source, str):
        limits.check(len(source), limits.FILE_BYTES, "characters", "The pasted text")
        text = Text(
            source[:most_bytes].encode(errors="replace"), partial=len(source) > (most_bytes or len(source))
        )
    else:
        try:
            text = _from_file(source, options, remarks, most_bytes)
        except FileNotFoundError:
            raise InputError(f"There is no file at {source}.") from None
        except OSError as error:
            raise InputError(f"{quoted(source.name)} cannot be read: {error.strerror}.") from error
    head = text.open().read(_HEAD_CHARACTERS)
    if _OTHER_FORMAT.match(head):
        raise InputError(
            "This is JSON, XML, HTML or rich text, not a table. Save it as CSV or as a workbook."
        )
    return _with_arff_declarations(text, head) if "@" in head else text


def _from_file(path: Path, options: ReadOptions, remarks: Remarks, most_bytes: int | None) -> Text:
    status = path.stat()
    if not stat.S_ISREG(status.st_mode):
        raise InputError(f"{quoted(path.name)} is {'a folder' if path.is_dir() else 'not an ordinary file'}.")
    limits.check(status.st_size, limits.FILE_BYTES, "bytes", "The file")
    with path.open("rb", buffering=0) as file:
        if file.read(4) in workbooks.SIGNATURES:
            content, sheet, sheets = workbooks.sheet_as_text(path, options, remarks, most_bytes)
            return Text(content, sheet=sheet, sheets=sheets)
        file.seek(0)
        content = file.read(most_bytes)
    checkpoint(0)
    partial = len(content) < status.st_size
    codec = _codec_called(options.encoding or _detect_encoding(content))
    if options.encoding:
        return Text(content, codec, options.encoding, partial=partial)
    if codec == "ascii":
        # The top of a file says nothing about an é further down.
        return Text(content, "utf-8", None if partial else "utf-8", partial=partial)
    if not codec.startswith("utf"):
        remarks.doubt(
            f"The text is not Unicode; its encoding was guessed to be {codec}. "
            "If names look wrong, choose another (--encoding)."
        )
    return Text(content, codec, codec, partial=partial)


def _detect_encoding(content: bytes) -> str:
    import chardet

    # An é may come late. If there is none, the top tells all.
    encoding = chardet.detect(content, max_bytes=20_000 if content.isascii() else len(content))["encoding"]
    if encoding is None:
        raise InputError(
            "This is a binary file, not a table. CSV, TSV, text, ARFF, Excel and ODS files can be opened. "
            "If it is text with control characters in it, name its encoding (--encoding)."
        )
    return encoding


def _codec_called(name: str) -> str:
    try:
        "a".encode(name)
    except (LookupError, ValueError):
        raise InputError(f"There is no text encoding called {quoted(name)}. Try utf-8 or cp1252.") from None
    return codecs.lookup(name).name


def _with_arff_declarations(text: Text, head: str) -> Text:
    """Below its declarations, ARFF is a plain table."""
    data = _ARFF_DATA.search(head)
    names = _ARFF_ATTRIBUTE.findall(head, 0, data.start()) if data else []
    if not (data and names):
        return text
    if re.search(r"^[ \t]*\{", head[data.end() :], re.M):
        raise InputError("This ARFF file is sparse. Save it as dense ARFF or as CSV.")
    return replace(
        text,
        declared_names=tuple("".join(spellings) for spellings in names),
        declaration_lines=head.count("\n", 0, data.end()) + 1,
    )
