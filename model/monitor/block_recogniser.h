#pragma once

#include "model/format/core/structure.h"

#include <optional>
#include <unordered_map>

namespace h5loupe::monitor
{

/// All that libhdf5 tells a file driver about a block: its H5FD_mem_t.
enum class AllocationClass : std::uint8_t { Superblock, Tree, Data, Header, Other };

/// What the call to libhdf5 under way is after.
enum class Task : std::uint8_t { OpenObject, FindLink, FindChunk };

struct BlockRead {
    AllocationClass allocation = AllocationClass::Other;
    format::Address address;
    format::Bytes bytes;
};

/// Names the blocks that libhdf5 reads. Pages have no signature, and a tear may destroy one, so it also goes by
/// what lay at the address earlier, and by the blocks read just before.
class BlockRecogniser
{
public:
    void beginTask(Task task);
    format::StructureKind recognise(const BlockRead& read);

    /// Call when libhdf5 moves on from a block.
    void leave(format::StructureKind kind);

private:
    struct Known {
        format::StructureKind kind;
        std::size_t size;
    };

    format::StructureKind inferFromPlace(const BlockRead& read) const;
    format::StructureKind inferInChunkIndex(const BlockRead& read) const;

    Task m_task = Task::OpenObject;
    /// Within this task.
    std::optional<format::StructureKind> m_previous;
    std::optional<format::StructureKind> m_first;
    std::unordered_map<std::uint64_t, Known> m_known;
};

} // namespace h5loupe::monitor
