#pragma once

#include "model/format/core/checksum.h"
#include "model/format/core/file.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <functional>
#include <stop_token>

namespace h5loupe::format
{

/// Bytes of a file, and what keeps them alive.
struct Block {
    std::shared_ptr<const std::uint8_t[]> storage;
    Bytes bytes;
    /// Where they lie: at the address asked for, or inside the cache image. Undefined once decompressed.
    Address location;

    /// As much of the part as there is.
    Block part(std::uint64_t offset, std::uint64_t size) const;
    /// A copy that holds no larger read in memory, with one byte changed if asked.
    Block copy(std::optional<std::pair<std::size_t, std::uint8_t>> change = {}) const;
};

/// One thread's way into a file: it merges reads, keeps the last few, and counts them.
class Reader
{
public:
    explicit Reader(const File& file, std::stop_token stop = {}) : m_file(file), m_stop(std::move(stop)) {}

    const File& file() const { return m_file; }
    Widths widths() const { return m_file.widths(); }
    bool isStopped() const { return m_stop.stop_requested(); }

    /// Falls short at the end of the file, and where the source fails.
    Block read(ByteRange range);
    /// The same, from the file and not from memory.
    Block readAgain(ByteRange range);
    /// Why the last read from this address fell short; null if it did not, or if the file ends there.
    const ReadFailure* failureAt(Address address) const;

    /// The read in memory from which read() would take the range; null if it would have to do more than that.
    const Block* windowWithoutFailure(ByteRange range) const
    {
        return m_failures.empty() && m_file.imagedBlocks().empty() ? windowHolding(range) : nullptr;
    }

    /// Calls `visit` with each index below `count`, in order of address, after reading neighbours together.
    void forEachInAddressOrder(std::size_t count, const std::function<ByteRange(std::size_t)>& rangeAt,
                               const std::function<void(std::size_t)>& visit);

    /// Whether the range lies within the file, which a writer may have lengthened since it was opened.
    bool holds(ByteRange range) { return range.end() <= m_end || range.end() <= refreshEnd(); }
    Address end() const { return m_end; }

    /// Gives a writer time to finish a block. False once waiting is pointless, or has gone on for too long.
    bool waitForWriter(unsigned attempt);

    /// What is left for findChangedByte().
    std::uint64_t& repairBudget() { return m_repairBudget; }
    std::uint64_t readCalls() const { return m_readCalls; }
    std::uint64_t bytesRead() const { return m_bytesRead; }

private:
    Address refreshEnd();
    ByteRange placeInImage(ByteRange range) const;
    const Block* windowHolding(ByteRange range) const;
    void fetch(std::span<const ByteRange> ranges, std::span<Block> blocks);
    Block fetch(ByteRange range);
    /// For bytes that are all needed, so that a failure counts.
    Block fetchExactly(ByteRange range);

    const File& m_file;
    std::stop_token m_stop;
    Address m_end = m_file.end();
    /// One for each forEachInAddressOrder() in progress.
    std::vector<Block> m_merged;
    std::vector<source::Read> m_batch;
    std::array<Block, 8> m_recent;
    std::size_t m_nextRecent = 0;
    std::chrono::steady_clock::time_point m_endChecked;
    std::chrono::milliseconds m_waited{};
    std::uint64_t m_repairBudget = ChangeSearch::fullBudget;
    /// By the address asked for.
    std::map<Address, ReadFailure> m_failures;
    std::uint64_t m_readCalls = 0;
    std::uint64_t m_bytesRead = 0;
};

} // namespace h5loupe::format
