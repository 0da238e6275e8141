#pragma once

#include "model/filter/unpacker.h"
#include "model/index/chunk_grid.h"
#include "model/index/node.h"
#include "model/values/gap.h"

namespace h5loupe::values
{

/// How a dataset's stored chunks become its values. It points into the object, which must be chunked.
class ChunkFormat
{
public:
    explicit ChunkFormat(const format::ObjectContent& dataset);

    const index::ChunkGrid& grid() const { return m_grid; }
    /// Empty if the dataset has no filters.
    const format::FilterPipeline& pipeline() const { return m_pipeline; }
    /// Of every chunk, those at the edges too.
    std::uint64_t plainBytes() const { return m_plainBytes; }

    /// The filters that a chunk skipped: those that its record names, or all for an unfiltered edge chunk.
    std::uint32_t filterMaskOf(const Dimensions& offset, std::uint32_t storedMask) const;
    /// For filter::Unpacker, with pipeline().
    filter::PackedChunk packed(const Dimensions& offset, std::uint32_t storedMask, Bytes stored) const
    {
        return {stored, filterMaskOf(offset, storedMask), m_plainBytes};
    }
    StructureRef refOf(ByteRange stored) const { return index::ChunkRecord{stored}.ref(m_owner); }

private:
    index::ChunkGrid m_grid;
    format::FilterPipeline m_pipeline;
    std::uint64_t m_plainBytes;
    Address m_owner;
    bool m_hasUnfilteredEdges;
};

/// Reads and unpacks chunks, of any dataset. Each thread has its own.
class ChunkReader
{
public:
    explicit ChunkReader(format::Reader& reader) : m_reader(reader) {}

    /// The whole chunk, in C order; valid until the next call.
    tl::expected<Bytes, GapCause> read(const ChunkFormat& chunks, const Dimensions& offset, ByteRange stored,
                                       std::uint32_t storedMask);

private:
    format::Reader& m_reader;
    format::Block m_stored;
    filter::Unpacker m_unpacker;
};

/// Why a read of stored values fell short. `ref.context.count` is their size.
Fault faultOfShortRead(const format::Reader& reader, const StructureRef& ref, const format::Block& got);

} // namespace h5loupe::values
