#include "model/format/btree1/symbol_table.h"

#include "model/base/made_in_place.h"
#include "model/base/text.h"

#include <fmt/format.h>

namespace h5loupe::format
{
namespace
{

SymbolTable decodeTableOf(Cursor& cursor, Address owner)
{
    // The tree's link needs the heap's address, which follows it.
    SymbolTable table;
    if (cursor.isRecording()) {
        Status ignored;
        Cursor ahead(cursor.rest(), {}, ignored, cursor.widths());
        ahead.address("", "");
        table.heap = ahead.address("", "");
    }
    table.tree =
        cursor.address({"btree_address", "B-tree address"}, "The root of the tree that orders the links by name.");
    cursor.link(table.treeRef(owner));
    table.heap = cursor.address("heap_address", "The local heap that holds the names.");
    cursor.link({StructureKind::LocalHeap, table.heap, {owner}});
    return table;
}

} // namespace

SymbolTable decodeSymbolTable(Cursor& cursor)
{
    const SymbolTable table = decodeTableOf(cursor, cursor.ref().context.owner);
    if (!table.tree.isDefined())
        cursor.flag(FaultCode::OutOfRange, "its symbol table has no B-tree");
    return table;
}

SymbolEntry decodeSymbolEntry(Cursor& cursor, const LocalHeapData* names)
{
    const auto nameAt = [&](std::uint64_t offset) {
        return names ? printable(names->textAt(offset).value_or("")) : "";
    };
    SymbolEntry entry;
    entry.nameOffset = cursor.length("name_offset", "Where the link's name lies in the group's heap.");
    cursor.summarise([&] { return nameAt(entry.nameOffset); });
    entry.header = cursor.address("object_address", "The header of the object that the link names.");
    if (cursor.isRecording())
        cursor.link({StructureKind::ObjectHeader, entry.header, {.owner = entry.header}});
    const std::uint32_t cacheType = cursor.u32("cache_type", "What the scratch pad holds: 1 a group, 2 a soft link.");
    if (cacheType > 2)
        cursor.flag(FaultCode::OutOfRange, fmt::format("an entry has cache type {}, and only 0 to 2 exist", cacheType));
    cursor.reserved(4);

    Cursor scratch = cursor.part(16, "scratch_pad");
    if (cacheType == 1 && cursor.widths().address <= 8) {
        const SymbolTable table = decodeTableOf(scratch, entry.header);
        entry.tree = table.tree;
        entry.heap = table.heap;
    } else if (cacheType == 2) {
        entry.valueOffset = scratch.u32("value_offset", "Where the soft link's path lies in the heap.");
        scratch.explain([&] { return nameAt(*entry.valueOffset); });
    }
    scratch.unused();
    return entry;
}

std::uint64_t symbolEntryBytes(Widths widths)
{
    return 24U + widths.length + widths.address;
}

std::uint64_t symbolNodeBytes(const File& file)
{
    return 8 + symbolEntryBytes(file.widths()) * 2 * file.superblock().groupLeafK;
}

void readSymbolNode(Reader& reader, const StructureRef& ref, SymbolNode& node, Recorder* recorder,
                    const LocalHeapData* names)
{
    node.status = {ref};
    node.entries.clear();
    node.capacity = std::uint64_t{2} * reader.file().superblock().groupLeafK;
    const Block block = load(reader, node.status, {symbolNodeBytes(reader.file())}, recorder);
    if (!node.status.isReadable && !recorder)
        return;
    Cursor cursor(block, node.status, reader.widths(), recorder);
    cursor.signature();
    if (const unsigned version = cursor.u8("version", "Always 1."); version != 1)
        cursor.flag(FaultCode::Signature, fmt::format("its version is {}, and must be 1", version));
    cursor.reserved(1);
    const std::uint64_t count = cursor.u16("symbol_count", "The number of links in this node.");
    if (count > node.capacity || count == 0)
        cursor.flag(FaultCode::BTreeInvariant,
                    fmt::format("it claims {} links, and holds 1 to {}", count, node.capacity));
    node.firstEntry = cursor.here();
    for (std::uint64_t index = 0; index < std::min(count, node.capacity) && cursor.ok(); ++index) {
        const auto group = cursor.group("entry", "One link.", index);
        node.entries.emplace_back(MadeInPlace{[&] { return decodeSymbolEntry(cursor, names); }});
        if (!cursor.ok())
            node.entries.pop_back();
    }
    cursor.unused();
}

} // namespace h5loupe::format
