#include "model/items/shares.h"

#include "model/items/cell.h"
#include "model/session/display.h"

namespace h5loupe::items
{

Ink inkOf(format::Family family)
{
    switch (family) {
    case format::Family::FileLevel:
        return Ink::FileLevel;
    case format::Family::ObjectHeader:
        return Ink::Header;
    case format::Family::Index:
        return Ink::Index;
    case format::Family::Heap:
        return Ink::Heap;
    case format::Family::Raw:
        return Ink::Data;
    case format::Family::Free:
        return Ink::Free;
    case format::Family::Unaccounted:
        break;
    }
    return Ink::Unknown;
}

QString familyText(format::Family family)
{
    switch (family) {
    case format::Family::FileLevel:
        return Cell::tr("File-level");
    case format::Family::ObjectHeader:
        return Cell::tr("Object headers");
    case format::Family::Index:
        return Cell::tr("Indexes");
    case format::Family::Heap:
        return Cell::tr("Heaps");
    case format::Family::Raw:
        return Cell::tr("Data");
    case format::Family::Free:
        return Cell::tr("Free");
    case format::Family::Unaccounted:
        return Cell::tr("Unaccounted");
    }
    return {};
}

std::vector<Share> sharesOfBytes(std::vector<Share> parts)
{
    std::erase_if(parts, [](const Share& part) { return part.amount == 0; });
    std::uint64_t total = 0;
    for (const Share& part : parts)
        total = format::cappedSum(total, part.amount);
    for (Share& part : parts)
        part.label = QString("%1 %2 (%3)")
                         .arg(part.label, session::bytesText(part.amount), session::percentText(part.amount, total));
    return parts;
}

std::vector<Share> familyShares(const scan::Scan& scan, const session::ScanDigest& digest)
{
    using enum format::Family;
    std::vector<Share> parts;
    for (const format::Family family : {Raw, Index, ObjectHeader, Heap, FileLevel, Free, Unaccounted})
        parts.push_back({familyText(family), digest.familyBytes.at(static_cast<std::size_t>(family)), inkOf(family)});
    parts.push_back({Cell::tr("User block"), scan.space.userBlockBytes, Ink::UserBlock});
    return sharesOfBytes(std::move(parts));
}

} // namespace h5loupe::items
