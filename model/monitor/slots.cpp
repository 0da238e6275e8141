#include "model/monitor/slots.h"

#include <algorithm>

namespace h5loupe::monitor
{

using format::StructureKind;

const std::array<Slot, slotCount>& allSlots()
{
    // The cache files a retry under the block's allocation class, but the query reads that table by entry type.
    constexpr std::size_t data = 0;
    constexpr std::size_t headers = 1;
    using enum StructureKind;
    static constexpr std::array<Slot, slotCount> table{{
        {ObjectHeader, "OHDR", headers},
        {ObjectHeaderContinuation, "OCHK", headers},
        {BTree2Header, "BTHD", {}},
        {BTree2Internal, "BTIN", {}},
        {BTree2Leaf, "BTLF", {}},
        {FractalHeapHeader, "FRHP", headers},
        {FractalHeapDirectBlock, "FHDB", data},
        {FractalHeapIndirectBlock, "FHIB", headers},
        {FreeSpaceHeader, "FSHD", headers},
        {FreeSpaceSections, "FSSE", data},
        {SharedMessageTable, "SMTB", headers},
        {SharedMessageList, "SMLI", headers},
        {ExtensibleArrayHeader, "EAHD", headers},
        {ExtensibleArrayIndexBlock, "EAIB", headers},
        {ExtensibleArraySuperBlock, "EASB", {}},
        {ExtensibleArrayDataBlock, "EADB", data},
        {ExtensibleArrayPage, "EA pg", data},
        {FixedArrayHeader, "FAHD", headers},
        {FixedArrayDataBlock, "FADB", data},
        {FixedArrayPage, "FA pg", data},
        {Superblock, "super", {}},
    }};
    return table;
}

std::optional<std::size_t> slotOf(StructureKind kind)
{
    const auto found = std::ranges::find(allSlots(), kind, &Slot::kind);
    if (found == allSlots().end())
        return std::nullopt;
    return found - allSlots().begin();
}

std::string_view trueContentOf(std::size_t slot)
{
    if (slot == 0)
        return "heap and array data blocks";
    return slot == 1 ? "headers and index blocks" : "never filled";
}

std::string_view keyOf(StructureKind kind)
{
    const format::KindInfo& info = infoOf(kind);
    return info.signature.empty() ? info.id : info.signature;
}

std::optional<StructureKind> kindWithKey(std::string_view key)
{
    for (const format::KindInfo& info : format::structureKinds()) {
        if (keyOf(info.kind) == key)
            return info.kind;
    }
    return std::nullopt;
}

std::string describe(StructureKind kind)
{
    const format::KindInfo& info = infoOf(kind);
    const std::string name(info.name);
    return info.signature.empty() ? name : name + " (" + std::string(info.signature) + ')';
}

} // namespace h5loupe::monitor
