#pragma once

#include "model/diagnosis/diagnosis.h"

#include <map>

namespace h5loupe::diagnosis
{

/// The one-byte repairs that hold. A matching checksum or signature does not prove one, as the structure may have a
/// second fault, so the file is scanned again with all of them made in memory.
class Repairs
{
public:
    explicit Repairs(const Evidence& evidence);

    bool mends(const walk::Damage& damage) const;
    /// A copy with these bytes mended and, if they are few, all others that can be.
    MendCopy copyWith(std::span<const format::ByteRepair> wanted) const;

private:
    std::filesystem::path m_path;
    std::uint64_t m_userBlockBytes;
    /// By the address of the byte.
    std::map<Address, format::ByteRepair> m_proved;
    bool m_mendAll = false;
};

} // namespace h5loupe::diagnosis
