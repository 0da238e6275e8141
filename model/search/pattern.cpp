#include "model/search/pattern.h"

#include "model/content/tiling.h"

#include <algorithm>

namespace h5loupe::search
{

std::uint64_t Pattern::plainBytes() const
{
    return format::cappedProduct(content::dimensionsOf(chunkShape).product(), type->decoded().size);
}

Wrapping::Wrapping(const content::Filters& filters, std::uint64_t plainBytes) : innerBytes(plainBytes)
{
    for (const content::Filter& filter : filters) {
        const format::Filter view = filter.view();
        hasLaxFilter |= view.is(format::BuiltInFilter::NBit) || view.is(format::BuiltInFilter::ScaleOffset);
        if (view.is(format::BuiltInFilter::Fletcher32)) {
            hasChecksumFilter = true;
            (packer ? trailingBytes : *innerBytes) += 4;
        } else if (filter::isPacker(view)) {
            innerBytes = packer ? std::nullopt : innerBytes;
            packer = view;
            trailingBytes = 0;
        }
    }
    if (innerBytes || isDeflate())
        sign = packer ? filter::signOf(*packer, innerBytes.value_or(0)) : std::nullopt;
}

bool Wrapping::asksMoreThan(const Wrapping& other) const
{
    return std::pair(hasChecksumFilter, !hasLaxFilter) > std::pair(other.hasChecksumFilter, !other.hasLaxFilter);
}

bool Wrapping::looksLike(const Wrapping& other) const
{
    const bool haveLikePackers =
        packer && other.packer ? filter::writeLikeStreams(*packer, *other.packer) : !packer && !other.packer;
    return haveLikePackers && innerBytes == other.innerBytes && trailingBytes == other.trailingBytes &&
           !asksMoreThan(other) && !other.asksMoreThan(*this);
}

} // namespace h5loupe::search
