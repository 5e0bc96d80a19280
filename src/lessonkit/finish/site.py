"""The finished site, put together from finished documents and the files that they need."""

import json
from collections.abc import Iterable, Mapping
from pathlib import Path

from lessonkit.faults import Fault
from lessonkit.finish import libraries, links, own_files
from lessonkit.finish.raw_site import SEARCH_INDEX, RawSite
from lessonkit.finish.record import Record
from lessonkit.finish.store import Store, installation, key_of
from lessonkit.read.model import Lesson
from lessonkit.store import link_or_copy, prune


def assemble(
    raw: Path,
    out: Path,
    cache: Path,
    sources: Mapping[str, Lesson],
    config_files: Mapping[str, str],
) -> list[Fault]:
    site = RawSite(raw)
    names = sorted(name for name in sources if name in site.files and name.endswith(".html"))
    records = _records(names, site, Store(cache))

    made = own_files.make(records)
    kept, changed = libraries.select(records, site)
    made |= changed
    for name, record in records.items():
        made[name] = own_files.embedded(name, record, made)
    if site.search_entries:
        made[SEARCH_INDEX] = _search_index(records, site)
    _write(out, made, raw, kept - made.keys())

    broken = links.check(records, kept | made.keys())
    findings = {name: records[name].findings + broken[name] for name in names}
    if not any(findings.values()):
        return []
    from lessonkit.finish.locate import faults_of

    return faults_of(findings, sources, config_files)


def _records(names: list[str], site: RawSite, store: Store) -> dict[str, Record]:
    records: dict[str, Record] = {}
    changed: dict[str, bytes] = {}
    keys: dict[str, str] = {}
    for name in names:
        html = site.read(name)
        indexed = json.dumps(site.search_entries.get(name))
        keys[name] = key_of(name, html, indexed, installation("vl_convert"), installation("plotly"))
        entry = store.get(keys[name])
        record = Record.from_bytes(entry) if entry else None
        if record and all(site.digest(path) == seen for path, seen in record.inputs.items()):
            records[name] = record
        else:
            changed[name] = html
    if changed:
        from lessonkit.finish.documents import finish_documents

        for name, record in finish_documents(changed, site, store).items():
            store.put(keys[name], record.to_bytes())
            records[name] = record
    prune(store.folder, {*keys.values(), *(key for r in records.values() for key in r.cache_keys)})
    return {name: records[name] for name in names}


def _search_index(records: Mapping[str, Record], site: RawSite) -> bytes:
    entries = [
        entry
        for name, raw in site.search_entries.items()
        for entry in (records[name].search_entries if name in records else raw)
    ]
    return json.dumps(entries, ensure_ascii=False, separators=(",", ":")).encode()


def _write(out: Path, made: Mapping[str, bytes], raw: Path, unchanged: Iterable[str]) -> None:
    for folder in {path.rpartition("/")[0] for path in (*made, *unchanged)}:
        (out / folder).mkdir(parents=True, exist_ok=True)
    for path, content in made.items():
        (out / path).write_bytes(content)
    for path in unchanged:
        link_or_copy(raw / path, out / path)
