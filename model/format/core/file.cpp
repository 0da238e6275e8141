#include "model/format/core/file.h"

#include "model/format/core/limits.h"

#include <algorithm>

namespace h5loupe::format
{

File::File(std::shared_ptr<const source::Source> source, std::uint64_t userBlockBytes)
    : m_source(std::move(source)),
      m_stamp(m_source->identity()),
      m_userBlockBytes(std::min(userBlockBytes, m_stamp.size))
{
}

std::vector<std::uint8_t> File::bytesAt(ByteRange range) const
{
    const std::uint64_t offset = cappedSum(range.start.value, m_userBlockBytes);
    const std::uint64_t size = m_source->size();
    std::vector<std::uint8_t> bytes(offset < size ? std::min({range.size, size - offset, limits::structureBytes}) : 0);
    bytes.resize(m_source->readAt(offset, bytes).got);
    return bytes;
}

} // namespace h5loupe::format
