#include "model/index/index.h"

#include <fmt/format.h>

namespace h5loupe::index
{

Node Index::read(const StructureRef& ref)
{
    Node node;
    read(ref, node, nullptr);
    return node;
}

Search Index::find(const Key& key)
{
    Search search;
    Node node;
    Step step = m_root;
    while (const auto* next = std::get_if<StructureRef>(&step)) {
        read(*next, node, nullptr);
        const format::Status& status = node.status();
        search.path.push_back(status.ref);
        ++search.reads;
        search.bytesRead += status.size;
        if (status.isDamaged() && !search.firstDamaged)
            search.firstDamaged = status.ref;
        // A header and a symbol table node lie beyond the levels that the limit counts.
        const bool goesOn = status.isReadable && search.path.size() <= format::limits::treeDepth + 2;
        step = goesOn ? stepToward(node, key) : Step();
    }
    if (const auto* match = std::get_if<Match>(&step))
        search.match = *match;
    countHeapReads(search);
    return search;
}

void Index::describeChunk(format::Cursor& entry, ByteRange bytes, const Dimensions* offset) const
{
    if (!bytes.start.isDefined()) {
        entry.summarise([] { return "not written"; });
        return;
    }
    if (entry.isRecording() && !entry.recorder()->currentGroup().children.empty())
        entry.recorder()->currentGroup().children.front().link = ChunkRecord{bytes}.ref(owner());
    if (offset)
        entry.derive("coordinates", "The chunk's first element.", [&] { return coordinatesText(*offset); });
    entry.summarise([&] {
        return fmt::format("chunk {}at {}", offset ? coordinatesText(*offset) + " " : "", toText(bytes.start));
    });
}

} // namespace h5loupe::index
