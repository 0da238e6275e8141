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

Icon iconOf(format::ObjectKind kind)
{
    return std::array{Icon::Group, Icon::Dataset, Icon::Datatype, Icon::Unknown}.at(static_cast<std::size_t>(kind));
}

Icon iconOf(diagnosis::Severity severity)
{
    return std::array{Icon::Error, Icon::Warning, Icon::Advice}.at(static_cast<std::size_t>(severity));
}

QString severityText(diagnosis::Severity severity)
{
    return std::array{Cell::tr("Error"), Cell::tr("Warning"), Cell::tr("Advice")}.at(
        static_cast<std::size_t>(severity));
}

} // namespace h5loupe::items
