#include "model/base/text.h"
#include "model/browse/open_index.h"
#include "model/format/core/checksum.h"

#include <fmt/format.h>

#include <charconv>

namespace h5loupe::browse
{
namespace
{

using format::Cursor;

Result<Dimensions> parseCoordinates(std::string_view text, const index::ChunkGrid& grid)
{
    constexpr std::string_view separators = " \t\r\n,;()[]";
    const auto wrongCount = [&] {
        return fail(fmt::format("Enter {}, one for each dimension of the shape {}.",
                                countOf(grid.rank(), "whole number"), shapeText(grid.shape())));
    };
    Dimensions element;
    for (std::size_t first = text.find_first_not_of(separators); first != std::string_view::npos;) {
        const std::size_t end = std::min(text.find_first_of(separators, first), text.size());
        std::uint64_t value = 0;
        const auto [stop, error] = std::from_chars(&text[first], text.data() + end, value);
        if (error != std::errc() || stop != text.data() + end || element.size() == grid.rank())
            return wrongCount();
        element.append(value);
        first = text.find_first_not_of(separators, end);
    }
    if (element.size() != grid.rank())
        return wrongCount();
    if (!grid.contains(element))
        return fail(fmt::format("{} lies outside the shape {}.", coordinatesText(element), shapeText(grid.shape())));
    for (std::size_t axis = 0; axis < grid.rank(); ++axis)
        element[axis] -= element[axis] % grid.chunkShape()[axis];
    return element;
}

std::strong_ordering compareOffsets(const Dimensions& left, const Dimensions& right)
{
    return std::lexicographical_compare_three_way(left.begin(), left.end(), right.begin(), right.end());
}

/// Takes the steps that libhdf5 takes, and counts what they read.
class Searcher
{
public:
    Searcher(OpenIndex& index, std::string_view name, const Dimensions& chunk)
        : m_index(index), m_name(name), m_chunk(chunk)
    {
    }

    Lookup run()
    {
        if (m_index.tree())
            searchNewTree();
        else if (m_index.array())
            searchArray();
        else
            searchOldTree();
        const std::string sought = m_index.key() == IndexKey::ChunkCoordinates
                                       ? "The chunk at " + coordinatesText(m_chunk)
                                       : fmt::format("\"{}\"", printable(m_name));
        if (m_lookup.target) {
            m_lookup.outcome =
                fmt::format("{} {} {}.", sought,
                            m_lookup.target->kind == StructureKind::Chunk ? "lies at" : "leads to the object at",
                            toText(m_lookup.target->address));
        } else if (m_lookup.record) {
            m_lookup.outcome = fmt::format("{} is in the {}.", sought, toText(m_lookup.record->ref));
        } else {
            m_lookup.outcome = sought + (m_index.key() == IndexKey::ChunkCoordinates ? " has not been written."
                                                                                     : " is not in the index.");
        }
        if (m_damaged)
            m_lookup.outcome = (m_lookup.record ? m_lookup.outcome : sought + " was not found.") +
                               " The way passes the damaged " + toText(*m_damaged) + ".";
        return std::move(m_lookup);
    }

private:
    bool pass(const format::Status& status)
    {
        m_lookup.path.push_back(status.ref);
        ++m_lookup.reads;
        m_lookup.bytesRead += status.size;
        if (status.isDamaged() && !m_damaged)
            m_damaged = status.ref;
        return status.isReadable && m_lookup.path.size() <= format::limits::treeDepth + 2;
    }

    void searchNewTree()
    {
        const format::BTree2Header& tree = *m_index.tree();
        if (!pass(tree.status))
            return;
        for (StructureRef ref = tree.rootRef(); ref.address.isDefined() && !m_lookup.record;) {
            format::BTree2Node node = readBTree2Node(m_index.reader(), tree, ref);
            if (!pass(node.status))
                break;
            std::size_t index = 0;
            while (index < node.count && compareRecord(node, index) < 0)
                ++index;
            if (index >= node.children.size())
                break;
            ref = tree.nodeRef(node.children[index], static_cast<std::uint16_t>(ref.context.depth - 1));
        }
        if (const format::HeapObjects* heap = m_index.heap()) {
            m_lookup.reads += heap->loads();
            m_lookup.bytesRead += heap->bytesLoaded();
        }
    }

    /// How the record sorts against the key. A match is noted.
    std::strong_ordering compareRecord(format::BTree2Node& node, std::size_t index)
    {
        const format::Widths widths = m_index.reader().widths();
        if (m_index.key() != IndexKey::ChunkCoordinates) {
            // Only a record with the same hash costs a visit to the heap.
            Cursor hashCursor(node.record(index), {}, node.status, widths);
            if (const auto order = decodeMessageRecord(hashCursor, m_index.tree()->type).hash <=>
                                   format::lookup3(format::asBytes(m_name));
                order != 0)
                return order;
        }
        Cursor cursor(node.record(index), {}, node.status, widths);
        const RecordMeaning meaning = m_index.decodeRecord(cursor);
        const auto order = meaning.chunkOffset ? compareOffsets(*meaning.chunkOffset, m_chunk)
                           : meaning.name      ? std::string_view(*meaning.name) <=> m_name
                                               : std::strong_ordering::less;
        if (order == 0) {
            m_lookup.record = {node.status.ref, node.rangeOf(index)};
            m_lookup.target = meaning.target;
        }
        return order;
    }

    void searchArray()
    {
        const format::ArrayHeader& array = *m_index.array();
        const std::uint64_t slot = m_index.grid()->slotOf(m_chunk);
        if (!pass(array.status) || slot >= array.elements)
            return;
        for (std::optional<format::ArrayChild> next = array.root; next;) {
            format::ArrayBlock block = readArrayBlock(m_index.reader(), array, next->ref);
            if (!pass(block.status))
                return;
            const format::Block element = block.elements.part(
                format::cappedProduct(slot - next->ref.context.position, array.elementBytes), array.elementBytes);
            if (element.bytes.size() == array.elementBytes) {
                Cursor cursor(element, block.status, m_index.reader().widths());
                m_lookup.target = m_index.decodeElement(cursor, slot);
                if (m_lookup.target)
                    m_lookup.record = {next->ref, {element.location, array.elementBytes}};
                return;
            }
            const auto child = std::ranges::find_if(block.children, [&](const format::ArrayChild& candidate) {
                return candidate.isWritten && slot - candidate.ref.context.position < candidate.ref.context.count;
            });
            next = child == block.children.end() ? std::nullopt : std::optional(*child);
        }
    }

    void searchOldTree()
    {
        const format::BTree1Kind kind = m_index.oldKind(true);
        if (kind.names) {
            // libhdf5 loads a local heap whole.
            m_lookup.reads += 2;
            m_lookup.bytesRead += kind.names->status.size;
        }
        for (StructureRef ref = m_index.top(); ref.kind == StructureKind::BTree1Node;) {
            format::BTree1Node node = readBTree1Node(m_index.reader(), ref, kind);
            if (!pass(node.status))
                return;
            std::size_t index = 0;
            while (index < node.count && !endsAfterKey(node, index, kind))
                ++index;
            if (index == node.count)
                return;
            ref = node.childRef(index);
            if (ref.kind == StructureKind::SymbolTableNode) {
                searchSymbols(ref, *kind.names);
            } else if (ref.kind == StructureKind::Chunk && compareChunkKey(node, index) == 0) {
                m_lookup.record = {node.status.ref,
                                   {node.block.location + node.keyOffset(index), node.keyBytes + node.widths.address}};
                m_lookup.target = ref;
            }
        }
    }

    std::strong_ordering compareChunkKey(format::BTree1Node& node, std::size_t index) const
    {
        Cursor cursor(node.key(index), {}, node.status, node.widths);
        Dimensions offset;
        const format::ChunkKey key = decodeChunkKey(cursor, m_chunk.size(), offset);
        const auto order = compareOffsets(offset, m_chunk);
        return order != 0 ? order : key.elementOffset <=> 0;
    }

    /// A child holds its right key in a group's tree, and its left key in a chunk tree.
    bool endsAfterKey(format::BTree1Node& node, std::size_t index, const format::BTree1Kind& kind) const
    {
        if (kind.names)
            return kind.names->textAt(format::littleEndian(node.key(index + 1))) >= m_name;
        return compareChunkKey(node, index + 1) > 0;
    }

    void searchSymbols(const StructureRef& ref, const format::LocalHeapData& names)
    {
        format::SymbolNode node;
        readSymbolNode(m_index.reader(), ref, node);
        pass(node.status);
        const std::uint64_t entryBytes = symbolEntryBytes(m_index.reader().widths());
        for (std::size_t index = 0; index < node.entries.size(); ++index) {
            const format::SymbolEntry& entry = node.entries[index];
            if (names.textAt(entry.nameOffset) != m_name)
                continue;
            m_lookup.record = {ref, {node.firstEntry + index * entryBytes, entryBytes}};
            if (!entry.valueOffset && entry.header.isDefined())
                m_lookup.target = objectHeaderRef(entry.header);
        }
    }

    OpenIndex& m_index;
    std::string_view m_name;
    Dimensions m_chunk;
    Lookup m_lookup;
    std::optional<StructureRef> m_damaged;
};

} // namespace

Result<Lookup> lookUp(const File& file, const StructureRef& top, std::string_view key)
{
    if (!isIndexNode(top.kind))
        return fail("This is not an index.");
    format::Reader reader(file);
    OpenIndex index(reader, top);
    if (index.key() == IndexKey::None)
        return fail(fmt::format("A {} cannot be searched by name or coordinates.", index.role()));
    if (index.key() != IndexKey::ChunkCoordinates)
        return Searcher(index, key, {}).run();
    return parseCoordinates(key, *index.grid()).map([&](const Dimensions& chunk) {
        return Searcher(index, {}, chunk).run();
    });
}

} // namespace h5loupe::browse
