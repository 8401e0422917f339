"""Zip files: a chat as a phone exports it, with its photos, and the container of a workbook."""

import re
import shutil
import zlib
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import AbstractContextManager, contextmanager
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO, cast
from xml.etree.ElementTree import ParseError
from xml.parsers.expat import ExpatError
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile, ZipInfo

from hybridnorm.errors import UserError
from hybridnorm.files.reading import Document, Job, Passage

LARGEST_UNPACKED = 1_000_000_000  # bytes
# What WhatsApp calls the chat on iOS and, in any language, on Android, and what Telegram does.
# A Mac adds a hidden twin of each file.
_CHAT = re.compile(r"(?:.*/)?(?:_chat\.txt|(?!\.)[^/]*whatsapp[^/]*\.txt|result\.json)", re.I)
# RuntimeError is zipfile's word for a password or an unknown compression.
_DAMAGE = (BadZipFile, EOFError, ExpatError, ParseError, RuntimeError, ValueError, zlib.error)


def check_parts(archive: ZipFile, name: str, remedy: str) -> None:
    """Refuse an archive that is too large, or whose list of parts is damaged."""
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise UserError(f"{name} unpacks to over {LARGEST_UNPACKED:,} bytes: {remedy}")
    # zipfile would seek there, and the OSError would pass for a fault of the disk.
    if any(not 0 <= part.header_offset < archive.start_dir for part in archive.infolist()):
        raise ValueError("a part lies outside the file")


@contextmanager
def open_zipped_chat(
    job: Job, open_chat: Callable[[Job], AbstractContextManager[Document]]
) -> Iterator[Document]:
    """The chat in a zip file. The output is a zip file too, with everything else copied."""
    name = job.source.name
    with (
        explaining_damage(name, "a zip file"),
        ZipFile(job.source) as archive,
        TemporaryDirectory(prefix="hybridnorm-") as folder,
    ):
        check_parts(archive, name, "export the chat without media")
        chat = _find_chat(archive, name)
        unpacked = Path(folder, "chat" + Path(chat.filename).suffix)
        with archive.open(chat) as packed, unpacked.open("wb") as copy:
            shutil.copyfileobj(packed, copy)
        with open_chat(replace(job, source=unpacked)) as document:

            def write(results: Iterator[tuple[Passage, str]], output: BinaryIO) -> None:
                with ZipFile(output, "w") as copy:
                    copy_parts(archive, copy, but=[chat.filename])
                    with _new_part(copy, chat) as new:
                        document.write(results, new)

            yield document._replace(write=write)


@contextmanager
def explaining_damage(name: str, kind: str) -> Iterator[None]:
    try:
        yield
    except (UserError, BrokenExecutor):
        raise
    except _DAMAGE as error:
        raise UserError(f"{name} is damaged, has a password or is not {kind} ({error})") from error


def _find_chat(archive: ZipFile, name: str) -> ZipInfo:
    chats = [part for part in archive.infolist() if _CHAT.fullmatch(part.filename)]
    if len(chats) != 1:
        found = f"{len(chats)} chats" if chats else "no chat from WhatsApp or Telegram"
        raise UserError(f"{name} holds {found}: unpack it, and choose the file with the messages")
    return chats[0]


def copy_parts(archive: ZipFile, copy: ZipFile, but: Collection[str]) -> None:
    for name in dict.fromkeys(archive.namelist()):
        if name not in but:
            with archive.open(name) as old, _new_part(copy, archive.getinfo(name)) as new:
                shutil.copyfileobj(old, new)


def _new_part(archive: ZipFile, like: ZipInfo) -> BinaryIO:
    part = ZipInfo(like.filename, like.date_time)
    part.create_system, part.external_attr = like.create_system, like.external_attr
    part.compress_type = ZIP_DEFLATED
    return cast(BinaryIO, archive.open(part, "w"))
