#!/usr/bin/env python3
"""Writes the licences of all that is built into the program, as Cargo.lock has it."""

import argparse
import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# For crates that name a licence and ship no copy of it.
STANDARD_TEXTS = ROOT / "packaging" / "licences"
NOTICE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice", re.IGNORECASE)
NOT_BUILT_IN = {"tests", "examples", "benches"}
RULE = "=" * 79


@dataclass(frozen=True)
class Part:
    """Someone else's work in the program, with the notices that must go with it."""

    name: str
    licence: str
    source: str
    notices: list[str]


def cargo(*arguments: str) -> str:
    command = ["cargo", "--locked", "--color=never", *arguments]
    return subprocess.check_output(command, cwd=ROOT, encoding="utf-8")


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8-sig", errors="replace").strip("\n")


def is_notice(path: Path) -> bool:
    if path.suffix == ".rs" or NOT_BUILT_IN.intersection(path.parts):
        return False
    # egui's fonts keep their licences beside them, under other names.
    is_for_a_font = path.parent.name == "fonts" and path.suffix == ".txt"
    return is_for_a_font or bool(NOTICE_NAME.search(path.as_posix()))


def standard_notices(name: str, licence: str) -> list[str]:
    """The text of one licence that a crate offers, unless it demands several."""
    offered = [] if " AND " in licence else re.split(r" OR | ?/ ?", licence)
    for choice in offered:
        if (file := STANDARD_TEXTS / f"{choice}.txt").exists():
            return [read(file)]
    raise SystemExit(f"{name} ships no text of '{licence}'. Add it to {STANDARD_TEXTS}")


def sqlite(header: Path) -> Part:
    found = re.search(
        r"The author disclaims.*?than you give\.", read(header), re.DOTALL
    )
    if not found:
        raise SystemExit(f"SQLite's notice is not in {header}")
    notice = re.sub(r"(?m)^\*\* ?", "", found[0])
    return Part("SQLite", "public domain", "https://sqlite.org", [notice])


def crates(targets: list[str]) -> Iterator[Part]:
    # Unlike `metadata`, `tree` leaves out what only tests and the compiler use.
    tree = cargo(
        "tree",
        "--edges=normal,no-proc-macro",
        "--prefix=none",
        *(f"--target={target}" for target in targets),
    )
    shipped = set(re.findall(r"(?m)^(\S+) v(\S+)", tree))
    platforms = (f"--filter-platform={target}" for target in targets)
    metadata = json.loads(cargo("metadata", "--format-version=1", *platforms))
    for crate in metadata["packages"]:
        folder = Path(crate["manifest_path"]).parent
        if not crate["source"] or (crate["name"], crate["version"]) not in shipped:
            continue
        name = f"{crate['name']} {crate['version']}"
        licence = crate["license"] or "see its notice"
        files = sorted(file for file in folder.rglob("*") if file.is_file())
        notices = [read(file) for file in files if is_notice(file.relative_to(folder))]
        if not notices:
            notices = standard_notices(name, licence)
            authors = [re.sub(r" *<.*>", "", author) for author in crate["authors"]]
            name += f", copyright {', '.join(authors) or 'its authors'}"
        yield Part(name, licence, crate["repository"] or "", notices)
        if crate["name"] == "libsqlite3-sys":
            yield sqlite(folder / "sqlite3" / "sqlite3.h")


def parts(targets: list[str]) -> list[Part]:
    fonts = Part(
        "The fonts Noto Sans and EB Garamond",
        "OFL-1.1",
        "",
        [read(ROOT / "assets" / "fonts" / "OFL.txt")],
    )
    rust = Part(
        "Rust's standard library, copyright The Rust Project Contributors",
        "MIT OR Apache-2.0",
        "https://github.com/rust-lang/rust",
        standard_notices("Rust", "MIT"),
    )
    return [fonts, rust, *crates(targets)]


def document(everything: list[Part]) -> str:
    lines = ["Adjutant contains these works. Their notices follow the list.", ""]
    lines += [f"{p.name} ({p.licence}) {p.source}".rstrip() for p in everything]
    # Hundreds of crates have the same notice but for its spacing, so it is given once.
    texts: dict[str, str] = {}
    owners: defaultdict[str, dict[str, None]] = defaultdict(dict)
    for part in everything:
        for notice in part.notices:
            words = " ".join(notice.split())
            texts.setdefault(words, notice)
            owners[words][part.name] = None
    for words, notice in texts.items():
        lines += ["", RULE, *owners[words], RULE, "", notice]
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("targets", nargs="+", help="such as x86_64-pc-windows-msvc")
    arguments = parser.parse_args()
    arguments.output.write_text(document(parts(arguments.targets)), encoding="utf-8")


if __name__ == "__main__":
    main()
