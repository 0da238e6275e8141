#pragma once

#include "model/base/enum_table.h"
#include "model/format/core/phrase.h"

#include <optional>
#include <string>
#include <string_view>

namespace h5loupe::format
{

/// Everything that can occupy bytes of a file.
enum class StructureKind : std::uint8_t {
    Superblock,
    DriverInfo,
    CacheImage,
    ObjectHeader,
    ObjectHeaderContinuation,
    BTree1Node,
    SymbolTableNode,
    BTree2Header,
    BTree2Internal,
    BTree2Leaf,
    ExtensibleArrayHeader,
    ExtensibleArrayIndexBlock,
    ExtensibleArraySuperBlock,
    ExtensibleArrayDataBlock,
    ExtensibleArrayPage,
    FixedArrayHeader,
    FixedArrayDataBlock,
    FixedArrayPage,
    LocalHeap,
    LocalHeapData,
    FractalHeapHeader,
    FractalHeapIndirectBlock,
    FractalHeapDirectBlock,
    HugeObject,
    FreeSpaceHeader,
    FreeSpaceSections,
    SharedMessageTable,
    SharedMessageList,
    GlobalHeap,
    Chunk,
    ContiguousData,
    FreeSpace,
    Unaccounted,
};
inline constexpr std::size_t structureKindCount = static_cast<std::size_t>(StructureKind::Unaccounted) + 1;

/// A coarse grouping, for colours and totals.
enum class Family : std::uint8_t { FileLevel, ObjectHeader, Index, Heap, Raw, Free, Unaccounted };

constexpr bool isMetadata(Family family)
{
    return !isAnyOf(family, Family::Raw, Family::Free, Family::Unaccounted);
}

struct KindInfo {
    StructureKind kind;
    /// Stable, for JSON: "btree2_leaf".
    std::string_view id;
    /// Starts the identifier of each of its fields: "btree2.leaf".
    std::string_view fieldPrefix;
    /// "v2 B-tree leaf".
    std::string_view name;
    /// "BTLF"; empty where the format has none.
    std::string_view signature;
    Family family;
    std::string_view explanation;
};

std::span<const KindInfo> structureKinds();
const KindInfo& infoOf(StructureKind kind);

/// What a structure's ancestors know about it, and it cannot be decoded without.
struct StructureContext {
    /// The object header it belongs to; undefined for what belongs to the file.
    Address owner;
    /// The header of its tree, array, heap or manager; for a v1 group tree, the local heap.
    Address header;
    /// A v2 node's records, or the size of a block that does not state its own.
    std::uint64_t count = 0;
    /// An array block's first element, a heap block's offset, or a list's index.
    std::uint64_t position = 0;
    /// A tree node's level (leaves are 0), or an indirect block's rows.
    std::uint16_t depth = 0;
    /// Filters skipped for a heap block.
    std::uint32_t filterMask = 0;

    bool operator==(const StructureContext&) const = default;
};

/// Serves links, history, findings and the command line.
struct StructureRef {
    StructureKind kind = StructureKind::Superblock;
    Address address;
    StructureContext context;

    bool isSameStructure(const StructureRef& other) const { return kind == other.kind && address == other.address; }
    bool operator==(const StructureRef&) const = default;
};

inline StructureRef objectHeaderRef(Address object)
{
    return {StructureKind::ObjectHeader, object, {.owner = object}};
}

enum class FaultCode : std::uint8_t {
    Checksum,
    Signature,
    /// The file ends before the structure does.
    Truncated,
    OutOfRange,
    BTreeInvariant,
    Cycle,
    Limit,
    /// The bytes are there, but the source failed to deliver them.
    ReadFailed,
    ChangedWhileReading,
    Unsupported,
};

/// The one byte whose change makes a damaged structure whole again.
struct ByteRepair {
    Address address;
    std::uint8_t found = 0;
    std::uint8_t right = 0;
};

/// Why the search for such a byte was left out, or ended early.
enum class RepairSkip : std::uint8_t { TooLong, BudgetSpent };

/// What a decoder found wrong with one structure.
struct Fault {
    FaultCode code = FaultCode::Signature;
    StructureRef where;
    /// What was found and what was expected, as a clause: "stored checksum 0x1a2b3c4d, computed 0x55667788".
    Phrase detail;
    std::optional<ByteRepair> repair;
    /// Zeros lie where the structure should.
    bool isZeroed = false;
    std::optional<RepairSkip> repairSkip;

    bool isDamage() const { return !isAnyOf(code, FaultCode::ChangedWhileReading, FaultCode::Unsupported); }
};

/// "v2 B-tree leaf at 0x7af".
Phrase toPhrase(const StructureRef& ref);
std::string toText(const StructureRef& ref);

/// One sentence: the structure, its address and the detail.
Phrase toPhrase(const Fault& fault);
std::string toText(const Fault& fault);

} // namespace h5loupe::format
