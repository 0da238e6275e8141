#include "model/items/cell.h"

#include "model/session/display.h"

#include <array>

namespace h5loupe::items
{

QVariant Cell::data(int role) const
{
    switch (role) {
    case Qt::DisplayRole:
        return text;
    case Qt::ToolTipRole:
    case Qt::AccessibleDescriptionRole:
        return toolTip;
    case Qt::TextAlignmentRole:
        return static_cast<int>((isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    case IconRole:
        return static_cast<int>(icon);
    case BadgeRole:
        return static_cast<int>(badge);
    case EmphasisRole:
        return static_cast<int>(emphasis);
    default:
        return {};
    }
}

void Cell::fill(QModelRoleDataSpan roles) const
{
    for (QModelRoleData& role : roles)
        role.data() = data(role.role());
}

QString cellName(std::string_view bytes)
{
    constexpr std::size_t longest = 1000;
    constexpr std::size_t kept = 150;
    if (bytes.size() <= longest)
        return session::nameText(bytes);
    const auto characterStart = [&](std::size_t position) {
        for (int step = 0; step < 3 && (bytes[position] & 0xc0) == 0x80; ++step)
            --position;
        return position;
    };
    return session::nameText(bytes.substr(0, characterStart(kept))) + "…" +
           session::nameText(bytes.substr(characterStart(bytes.size() - kept)));
}

QString cellPath(std::span<const std::string_view> namesUpwards)
{
    std::string path = namesUpwards.size() > mostNamesInCell ? "…" : "";
    for (std::size_t level = std::min(namesUpwards.size(), mostNamesInCell); level > 0; --level)
        path.append(1, '/').append(namesUpwards[level - 1]);
    return cellName(path.empty() ? "/" : path);
}

Cell bytesCell(std::uint64_t bytes)
{
    return {.text = session::bytesText(bytes),
            .emphasis = bytes == 0 ? Emphasis::Muted : Emphasis::Plain,
            .toolTip = Cell::tr("%1 bytes").arg(session::countText(bytes)),
            .isNumber = true};
}

Cell countCell(std::uint64_t count)
{
    return {.text = session::countText(count), .isNumber = true};
}

Cell percentCell(std::uint64_t part, std::uint64_t whole)
{
    return {.text = whole == 0 ? QString() : session::percentText(part, whole), .isNumber = true};
}

Cell addressCell(format::Address address)
{
    return {session::addressText(address), address.isDefined() ? Emphasis::Link : Emphasis::Muted};
}

Icon iconOf(ObjectKind kind)
{
    switch (kind) {
    case ObjectKind::Group:
        return Icon::Group;
    case ObjectKind::Dataset:
        return Icon::Dataset;
    case ObjectKind::Datatype:
        return Icon::Datatype;
    case ObjectKind::Unknown:
        return Icon::Unknown;
    }
    return {};
}

Icon iconOf(diagnosis::Severity severity)
{
    switch (severity) {
    case diagnosis::Severity::Error:
        return Icon::Error;
    case diagnosis::Severity::Warning:
        return Icon::Warning;
    case diagnosis::Severity::Advice:
        return Icon::Advice;
    }
    return {};
}

QString severityText(diagnosis::Severity severity)
{
    switch (severity) {
    case diagnosis::Severity::Error:
        return Cell::tr("Error");
    case diagnosis::Severity::Warning:
        return Cell::tr("Warning");
    case diagnosis::Severity::Advice:
        return Cell::tr("Advice");
    }
    return {};
}

} // namespace h5loupe::items
