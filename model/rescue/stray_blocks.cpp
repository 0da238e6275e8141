#include "model/rescue/stray_blocks.h"

#include "model/format/array/chunk_array_parts.h"
#include "model/index/address_set.h"
#include "model/index/array_index.h"

#include <algorithm>

namespace h5loupe::rescue
{

namespace
{

using enum StructureKind;

/// The numbers with which libhdf5 makes every array. The blocks' checksums show whether they hold.
constexpr std::uint8_t usualPageBits = 10;
constexpr std::uint8_t usualMaxBits = 32;
constexpr std::uint8_t usualIndexElements = 4;
constexpr std::uint8_t usualSmallestBlock = 16;
constexpr std::uint8_t usualSmallestSuperBlock = 4;

class ArrayReading
{
public:
    ArrayReading(format::Reader& reader, const format::ObjectContent& dataset, const index::ChunkGrid& grid,
                 bool isUnfinished)
        : m_array(reader, storageOf(*dataset.layout, dataset.address()), &grid),
          m_slots(isUnfinished || m_header.status.fault ? grid.slotCount() : m_header.elements)
    {
        if (!m_header.status.fault)
            return;
        const bool isFiltered = dataset.has(format::MessageType::FilterPipeline);
        const std::size_t entryBytes =
            isFiltered ? filteredEntryBytes(*dataset.layout, reader.widths()) : reader.widths().address;
        m_header = {{m_header.status.ref, 0, {}, true},
                    isFiltered,
                    static_cast<std::uint8_t>(entryBytes),
                    usualPageBits,
                    grid.slotCount(),
                    {},
                    usualMaxBits,
                    usualIndexElements,
                    usualSmallestBlock,
                    usualSmallestSuperBlock};
    }

    ArrayFinds run(std::vector<search::Mark> strays)
    {
        const auto countOfKind = [&](StructureKind kind) {
            return std::ranges::count(strays, kind, &search::Mark::kind);
        };
        // With two tops, an earlier array has had its header in the same place.
        if (countOfKind(ExtensibleArrayIndexBlock) + countOfKind(FixedArrayDataBlock) > 1)
            strays.clear();
        if (m_header.root && !descend(m_header.root->ref) && m_array.form() == index::IndexForm::FixedArray)
            readPagesBehind(*m_header.root);
        std::ranges::stable_partition(strays,
                                      [](const search::Mark& mark) { return mark.kind != ExtensibleArrayDataBlock; });
        // A block whose place is in doubt may have only one left in the second round.
        for (int round = 0; round < 2; ++round) {
            for (const search::Mark& mark : strays) {
                if (!m_read.contains(mark.address) && format::arrayHeaderKindOf(mark.kind) == m_header.status.ref.kind)
                    readStray(mark);
            }
        }
        return std::move(m_finds);
    }

private:
    bool descend(const StructureRef& ref)
    {
        const index::Node node = m_array.read(ref);
        if (node.status().fault || !m_read.insert(ref.address).second)
            return false;
        m_finds.blocks.push_back({ref.address, node.status().size});
        m_array.forEachRecord(node, [this](const index::Record& record) {
            m_finds.chunks.push_back(Lead::from(record.as<index::ChunkRecord>()));
        });
        m_array.forEachChild(node, [this](const index::Child& child) {
            if (child.ref.kind == ExtensibleArrayDataBlock)
                m_placed.insert(child.ref.context.position);
            if (child.isWritten)
                descend(child.ref);
        });
        return true;
    }

    void readPagesBehind(const format::ArrayChild& block)
    {
        Address address = block.ref.address + block.bytes;
        for (std::uint64_t first = 0; m_header.elements > m_header.pageElements() && first < m_header.elements &&
                                      address < m_array.reader().end();
             first += m_header.pageElements()) {
            const std::uint64_t count = std::min(m_header.pageElements(), m_header.elements - first);
            descend(m_header.blockRef(FixedArrayPage, address, first, count));
            address = address + m_header.pageBytes(count);
        }
    }

    void readStray(const search::Mark& mark)
    {
        if (isAnyOf(mark.kind, FixedArrayDataBlock, ExtensibleArrayIndexBlock)) {
            descend(m_header.blockRef(mark.kind, mark.address, 0, m_header.elements));
            return;
        }
        format::Reader& reader = m_array.reader();
        const std::uint64_t stated =
            format::littleEndian(reader.read({mark.address + (6U + reader.widths().address), 4}).bytes);
        std::vector<std::uint64_t> places{stated};
        // For the six blocks that the index block points to, libhdf5 counts from the wrong one.
        constexpr std::array<std::array<std::uint64_t, 2>, 5> misstated{
            {{48, 16}, {112, 48}, {144, 80}, {368, 112}, {432, 176}}};
        for (const auto& [wrong, right] : misstated) {
            if (mark.kind == ExtensibleArrayDataBlock && stated == wrong)
                places.push_back(right);
        }
        std::vector<StructureRef> possible;
        for (const std::uint64_t place : places) {
            const StructureRef ref = m_header.blockRef(mark.kind, mark.address, place + m_header.indexBlockElements, 0);
            if (ref.context.position < m_slots &&
                (mark.kind != ExtensibleArrayDataBlock || !m_placed.contains(ref.context.position)) &&
                !m_array.read(ref).status().fault)
                possible.push_back(ref);
        }
        if (possible.size() == 1 && descend(possible.front()) && mark.kind == ExtensibleArrayDataBlock)
            m_placed.insert(possible.front().context.position);
    }

    index::ArrayIndex m_array;
    format::ArrayHeader& m_header = m_array.header();
    /// No block starts past them.
    std::uint64_t m_slots;
    index::AddressSet m_read;
    /// The first elements of the data blocks whose address is known.
    std::set<std::uint64_t> m_placed;
    ArrayFinds m_finds;
};

} // namespace

BlocksByArray sortArrayBlocks(format::Reader& reader, const search::Marks& marks)
{
    BlocksByArray blocks;
    for (const search::Mark& mark : marks.structures) {
        if (isAnyOf(mark.kind, ExtensibleArrayIndexBlock, ExtensibleArraySuperBlock, ExtensibleArrayDataBlock,
                    FixedArrayDataBlock))
            blocks.emplace(
                Address{format::littleEndian(reader.read({mark.address + 6, reader.widths().address}).bytes)}, mark);
    }
    return blocks;
}

ArrayFinds readArrayBlocks(format::Reader& reader, const BlocksByArray& strays, const format::ObjectContent& dataset,
                           const index::ChunkGrid& grid, bool isUnfinished)
{
    std::vector<search::Mark> own;
    for (auto [one, end] = strays.equal_range(dataset.layout->address); one != end; ++one)
        own.push_back(one->second);
    return ArrayReading(reader, dataset, grid, isUnfinished).run(std::move(own));
}

} // namespace h5loupe::rescue
