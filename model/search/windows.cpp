#include "model/search/windows.h"

#include <algorithm>

namespace h5loupe::search
{

std::vector<std::vector<Window>> shareOut(const Ranges& ranges, std::uint64_t bytes)
{
    // Even a short read takes as long as this many bytes.
    constexpr std::uint64_t costOfRead = 4096;
    std::vector<std::vector<Window>> shares;
    std::uint64_t filled = bytes;
    for (const ByteRange range : ranges) {
        for (std::uint64_t done = 0; done < range.size; done += bytes) {
            if (filled >= bytes) {
                shares.emplace_back();
                filled = 0;
            }
            shares.back().push_back({{range.start + done, std::min(bytes, range.size - done)}, range.end()});
            filled += shares.back().back().bytes.size + costOfRead;
        }
    }
    return shares;
}

Bytes WindowReader::read(ByteRange range)
{
    constexpr std::size_t skippedAfterFailure = 64 << 10;
    const filter::WritableBytes bytes = m_buffer.take(range.size);
    for (filter::WritableBytes rest = bytes; !rest.empty();) {
        const source::Read read =
            m_file->source()->readAt(m_file->userBlockBytes() + range.end().value - rest.size(), rest);
        rest = rest.subspan(read.got);
        const std::size_t skipped = read.failure ? std::min(skippedAfterFailure, rest.size()) : rest.size();
        std::ranges::fill(rest.first(skipped), 0);
        rest = rest.subspan(skipped);
    }
    return bytes;
}

} // namespace h5loupe::search
