"""The steps that finish a page or a deck, in order."""

from collections.abc import Mapping

from lessonkit.finish import (
    addresses,
    chart_markup,
    frame,
    images,
    leftovers,
    maths,
    remote,
    search,
    search_index,
)
from lessonkit.finish.document import Document
from lessonkit.finish.raw_site import RawSite
from lessonkit.finish.record import Record
from lessonkit.finish.store import Store


def finish_documents(pages: Mapping[str, bytes], site: RawSite, store: Store) -> dict[str, Record]:
    documents = [Document(name, html, site) for name, html in pages.items()]
    for document in documents:
        leftovers.inspect(document)
        addresses.make_relative(document)
        search_index.take_without_asides(document)
    maths.typeset(documents, store)
    for document in documents:
        search_index.spell_out_maths(document)
        remote.make_local(document)
        frame.load_as_classic_scripts(document)
        if frame.is_predictable(document):
            frame.trim(document)
            search.load_on_first_use(document)
        chart_markup.embed(document, store)
        images.load_lazily(document)
        addresses.collect(document)
        frame.describe(document)
        document.record.html = document.serialize()
    return {document.name: document.record for document in documents}
