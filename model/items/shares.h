#pragma once

#include "model/session/document.h"

#include <QString>

namespace h5loupe::items
{

/// What a part of a bar stands for. The window and the report each give it a colour.
enum class Ink : std::uint8_t { Data, Index, Header, Heap, FileLevel, Free, UserBlock, Unknown, Good, Doubt, Bad };

Ink inkOf(format::Family family);
QString familyText(format::Family family);

/// One part of a bar.
struct Share {
    /// With its figure: "Data 3.6 MiB (35%)".
    QString label;
    std::uint64_t amount = 0;
    Ink ink = Ink::Unknown;
};

/// Names each part by its bytes and its share of them all, and leaves out the empty ones.
std::vector<Share> sharesOfBytes(std::vector<Share> parts);
/// The file's bytes by family.
std::vector<Share> familyShares(const scan::Scan& scan, const session::ScanDigest& digest);

} // namespace h5loupe::items
