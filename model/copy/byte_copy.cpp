#include "model/copy/byte_copy.h"

#include "model/content/obstacle.h"

#include <cstring>
#include <fmt/format.h>
#include <fstream>

namespace h5loupe::copy
{

namespace
{

/// Calls `visit` with the offset and the bytes of one stretch after another.
void readThrough(const source::Source& source, std::uint64_t size, const content::Workroom& room,
                 const std::function<void(std::uint64_t, Bytes)>& visit)
{
    std::vector<std::uint8_t> buffer(std::min<std::uint64_t>(size, 1 << 20));
    for (std::uint64_t offset = 0; offset < size; offset += buffer.size()) {
        const source::Read read =
            source.readAt(offset, std::span(buffer).first(std::min(buffer.size(), size - offset)));
        if (read.got < read.into.size())
            throw content::Obstacle(fmt::format("byte {} cannot be read: {}", offset + read.got,
                                                read.failure.value_or("the file ends there")));
        visit(offset, read.into);
        room.advance(read.got);
    }
}

} // namespace

void copyBytes(const source::Source& from, std::uint64_t size, const std::filesystem::path& into,
               const content::Workroom& room)
{
    std::fstream file(into, std::ios::in | std::ios::out | std::ios::binary);
    readThrough(from, size, room, [&](std::uint64_t, Bytes bytes) {
        if (!file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush())
            throw content::Obstacle(fmt::format("the copy cannot be written: {}", std::strerror(errno)));
    });
}

void requireSameBytes(const source::Source& one, const source::Source& other, const content::Workroom& room)
{
    std::vector<std::uint8_t> theirs;
    readThrough(one, std::max(one.size(), other.size()), room, [&](std::uint64_t offset, Bytes ours) {
        theirs.resize(ours.size());
        if (other.readAt(offset, theirs).got < ours.size() || format::asText(ours) != format::asText(theirs))
            throw content::Obstacle(fmt::format("the copy reads back wrong after byte {}", offset));
    });
}

} // namespace h5loupe::copy
