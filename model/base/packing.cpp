#include "model/base/packing.h"

#include <array>

namespace h5loupe
{

std::optional<std::string> describePacking(std::string_view start)
{
    struct Packing {
        std::string_view start;
        std::string_view name;
    };
    static constexpr std::array packings{
        Packing{"\x1f\x8b", "compressed with gzip"},  Packing{"BZh", "compressed with bzip2"},
        Packing{"\xfd\x37zXZ", "compressed with xz"}, Packing{"\x28\xb5\x2f\xfd", "compressed with zstd"},
        Packing{"PK\x03\x04", "a zip archive"},
    };
    for (const Packing& packing : packings) {
        if (start.starts_with(packing.start))
            return "it is " + std::string(packing.name) + "; unpack it first";
    }
    return std::nullopt;
}

} // namespace h5loupe
