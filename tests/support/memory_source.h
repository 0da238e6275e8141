#pragma once

#include "model/source/source.h"

#include <QByteArray>

#include <atomic>
#include <vector>

namespace h5loupe::test
{

/// A file in memory, on a disk that fails on request.
class MemorySource : public source::Source
{
public:
    explicit MemorySource(QByteArray content) : bytes(std::move(content)) {}

    const std::filesystem::path& path() const override { return name; }
    source::Identity identity() const override { return {.size = static_cast<std::uint64_t>(bytes.size())}; }

    void read(std::span<source::Read> batch) const override
    {
        largestBatch = std::max(largestBatch.load(), batch.size());
        for (source::Read& range : batch) {
            std::uint64_t end = std::min<std::uint64_t>(range.offset + range.into.size(), bytes.size());
            for (const auto& [first, size] : badRanges) {
                if (first < end && first + size > range.offset) {
                    end = first;
                    range.failure = "Input/output error";
                }
            }
            range.got = end - std::min(end, range.offset);
            if (range.got > 0)
                std::copy_n(bytes.constData() + range.offset, range.got, range.into.data());
        }
    }

    std::filesystem::path name = "memory.h5";
    QByteArray bytes;
    /// Offsets and sizes.
    std::vector<std::pair<std::uint64_t, std::uint64_t>> badRanges;
    mutable std::atomic<std::size_t> largestBatch = 0;
};

} // namespace h5loupe::test
