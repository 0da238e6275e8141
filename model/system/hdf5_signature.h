#pragma once

#include "model/system/input_file.h"

#include <array>
#include <cstring>

namespace h5loupe::system
{

inline constexpr std::string_view hdf5Signature = "\x89HDF\r\n\x1a\n";

/// Where the superblock lies: at 0 or, behind a user block, at 512 times a power of two.
inline std::optional<std::uint64_t> findHdf5Signature(const InputFile& file)
{
    std::array<std::uint8_t, hdf5Signature.size()> bytes{};
    for (std::uint64_t offset = 0; file.readAt(offset, bytes) == bytes.size();
         offset = offset == 0 ? 512 : offset * 2) {
        if (std::memcmp(bytes.data(), hdf5Signature.data(), bytes.size()) == 0)
            return offset;
    }
    return std::nullopt;
}

} // namespace h5loupe::system
