#include "model/format/core/address.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace h5loupe::format
{

std::string toText(Address address)
{
    return address.isDefined() ? fmt::format("{:#x}", address.value) : "undefined";
}

std::string toHex(Bytes bytes)
{
    constexpr std::size_t shown = 32;
    return fmt::format("{:02x}{}", fmt::join(bytes.first(std::min(bytes.size(), shown)), " "),
                       bytes.size() > shown ? " …" : "");
}

} // namespace h5loupe::format
