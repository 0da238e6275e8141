#pragma once

#include "model/values/chunk_reader.h"
#include "model/verify/data_report.h"

#include <mutex>

namespace h5loupe::verify
{

/// A dataset whose values are being read. Its header is whole.
struct DatasetJob {
    explicit DatasetJob(format::ObjectContent content) : dataset(std::move(content))
    {
        if (dataset.isChunked())
            chunks.emplace(dataset);
    }

    const format::ObjectContent dataset;
    std::optional<values::ChunkFormat> chunks;
    /// Its values count in the estimate of what packing would save.
    bool isSampled = false;

    std::mutex mutex;
    /// Made when there is something to say.
    std::unique_ptr<ObjectReport> report;
};

/// A chunk, or a stretch of contiguous values.
struct Piece {
    ByteRange bytes;
    DatasetJob* job = nullptr;
    /// The chunk's ordinal, or the number of the first element.
    std::uint64_t position = 0;
    /// The filters that it skipped.
    std::uint32_t filterMask = 0;
};

} // namespace h5loupe::verify
