#include "gui/space/map_drawing.h"

#include "gui/widgets/share_bar.h"
#include "gui/widgets/theme.h"
#include "model/items/cell.h"
#include "model/session/display.h"

#include <QPainter>

namespace h5loupe::gui
{

namespace
{

using format::Address;
using format::Family;

constexpr int mapLineGap = 7;

/// From the top of a column down.
constexpr std::array stackOrder{Family::FileLevel, Family::ObjectHeader, Family::Index, Family::Heap,
                                Family::Free,      Family::Unaccounted,  Family::Raw};

/// Calls `visit` with each family in the bin and its rows of pixels. Whatever is there gets at least one.
template <typename Visit>
void forEachBand(const session::SpaceBin& bin, const QRect& cell, const Visit& visit)
{
    double total = 0;
    int present = 0;
    for (const std::uint64_t bytes : bin.bytes) {
        total += static_cast<double>(bytes);
        present += bytes > 0 ? 1 : 0;
    }
    double before = 0;
    int top = 0;
    int bands = 0;
    for (const Family family : stackOrder) {
        const std::uint64_t bytes = bin.bytes[static_cast<std::size_t>(family)];
        if (bytes == 0)
            continue;
        before += static_cast<double>(bytes);
        const int bottom = ++bands + qRound((cell.height() - present) * before / total);
        visit(family, QRect(cell.left(), cell.top() + top, 1, bottom - top));
        top = bottom;
    }
}

QString ownerText(const scan::Scan& scan, const scan::Extent& extent)
{
    return items::cellName(scan.pathOf(extent.owner).value_or(""));
}

/// The longest first.
QStringList labelsOf(const scan::Scan& scan, const scan::Extent& extent)
{
    const QString kind = session::toQt(format::infoOf(extent.kind).name);
    const QString owner = ownerText(scan, extent);
    if (owner.isEmpty() || owner.size() > 200)
        return {kind};
    const QString name = owner.section('/', -1);
    const bool isData = format::infoOf(extent.kind).family == Family::Raw;
    return isData ? QStringList{owner, name} : QStringList{kind + "  " + owner, kind + "  " + name, kind};
}

} // namespace

MapGrid MapGrid::within(const QRect& area, int textHeight)
{
    const QRect room(area.topLeft(), area.size().expandedTo({16, 30}));
    return {room, std::clamp(room.height() / (textHeight + mapLineGap + 10), 1, 12)};
}

QRect MapGrid::cell(std::size_t bin) const
{
    const auto position = static_cast<int>(bin);
    return {area.left() + position % columns(), area.top() + position / columns() * lineHeight() + mapLineGap / 2, 1,
            lineHeight() - mapLineGap};
}

std::size_t MapGrid::binAt(QPointF position) const
{
    const int line = std::clamp(static_cast<int>(position.y() - area.top()) / lineHeight(), 0, lines - 1);
    const int column = std::clamp(static_cast<int>(position.x() - area.left()), 0, columns() - 1);
    return static_cast<std::size_t>(line) * static_cast<std::size_t>(columns()) + static_cast<std::size_t>(column);
}

Address MapDrawing::addressAt(QPointF position) const
{
    const std::size_t bin = grid.binAt(position);
    std::optional<Address> address;
    forEachBand(space.bins[bin], grid.cell(bin), [&](Family family, const QRect& band) {
        if (!address || band.top() <= position.y())
            address = space.bins[bin].first[static_cast<std::size_t>(family)];
    });
    return address.value_or(space.rangeOf(bin).start);
}

QString MapDrawing::describe(QPointF position) const
{
    if (space.bins.empty() || !grid.area.contains(position.toPoint()))
        return {};
    const scan::Extent* extent = scan->extentAt(addressAt(position));
    if (extent == nullptr)
        return QObject::tr("Missing: the superblock counts these bytes, but the file ends before them.");
    if (const rescue::Find* find = findWithin({addressAt(position), 1})) {
        return (find->isValues ? QObject::tr("Found by a search: values that no path leads to\n%1 at %2")
                               : QObject::tr("Found by a search: structures that no path leads to\n%1 at %2"))
            .arg(session::bytesText(find->bytes.size), session::addressText(find->bytes.start));
    }
    QStringList lines{
        session::toQt(format::infoOf(extent->kind).name), ownerText(*scan, *extent),
        QObject::tr("%1 at %2").arg(session::bytesText(extent->bytes.size), session::addressText(extent->bytes.start))};
    if (digest->marks.contains(extent->bytes.start))
        lines << QObject::tr("A finding concerns it.");
    if (extent->isDoubtful)
        lines << QObject::tr("Doubtful: only damaged bytes say that it is here.");
    lines.removeAll(QString());
    return lines.join('\n');
}

void MapDrawing::paint(QPainter& painter, const QPalette& palette) const
{
    paintBins(painter, palette);
    for (int line = 0; line < grid.lines; ++line)
        paintLine(painter, palette, line);
    paintMarks(painter, palette);
}

const rescue::Find* MapDrawing::findWithin(format::ByteRange bytes) const
{
    const auto find = std::ranges::partition_point(
        *finds, [&](const rescue::Find& earlier) { return earlier.bytes.end() <= bytes.start; });
    return find != finds->end() && find->bytes.start < bytes.end() ? &*find : nullptr;
}

void MapDrawing::paintBins(QPainter& painter, const QPalette& palette) const
{
    std::array<QColor, session::familyCount> colors;
    for (const Family family : stackOrder)
        colors.at(static_cast<std::size_t>(family)) = inkColor(items::inkOf(family), palette);
    const QColor text = palette.color(QPalette::Text);
    for (std::size_t position = 0; position < space.bins.size(); ++position) {
        const session::SpaceBin& bin = space.bins[position];
        const QRect cell = grid.cell(position);
        forEachBand(bin, cell, [&](Family family, const QRect& band) {
            painter.fillRect(band, colors[static_cast<std::size_t>(family)]);
        });
        if (bin.isDoubtful)
            painter.fillRect(cell, QBrush(text, Qt::BDiagPattern));
        if (bin.holdsFind)
            painter.fillRect(cell, QBrush(palette.color(QPalette::Base), Qt::Dense6Pattern));
        if (bin.holdsSelection)
            painter.fillRect(cell.left(), cell.bottom() + 2, 1, 3, text);
    }
}

/// The line's address, the edges and names of extents wide enough for them, and what is missing.
void MapDrawing::paintLine(QPainter& painter, const QPalette& palette, int line) const
{
    const auto columns = static_cast<std::size_t>(grid.columns());
    const std::size_t first = static_cast<std::size_t>(line) * columns;
    const std::size_t last = first + columns - 1;
    const QRect start = grid.cell(first);
    const QFont font = painter.font();
    painter.setFont(fixedFont());
    painter.setPen(mutedColor(palette));
    painter.drawText(QRect(0, start.top(), start.left() - 8, start.height()), Qt::AlignRight | Qt::AlignVCenter,
                     session::addressText(space.rangeOf(first).start));
    painter.setFont(font);

    constexpr std::size_t narrowest = 5;
    const auto binOf = [&](Address address) { return std::clamp(space.binAt(address), first, last); };
    for (std::size_t bin = first; bin <= last; bin += narrowest) {
        const scan::Extent* extent = scan->extentAt(space.rangeOf(bin).start);
        const format::ByteRange bytes = extent != nullptr ? extent->bytes : format::ByteRange{fileEnd, length};
        if (bytes.size < narrowest * space.rangeOf(bin).size && space.range.size > grid.size())
            continue;
        const std::size_t end = binOf(bytes.end());
        const QRect box = grid.cell(binOf(bytes.start)).united(grid.cell(end));
        bin = std::max(bin + narrowest, end + 1) - narrowest;

        QColor color = blend(toneColor(Tone::Error, palette), palette.color(QPalette::Base), 0.25);
        if (extent == nullptr) {
            painter.fillRect(box, color);
        } else {
            color = inkColor(items::inkOf(format::infoOf(extent->kind).family), palette);
            painter.fillRect(box.left(), box.top(), 1, box.height(), blend(color, palette.color(QPalette::Base), 0.45));
        }
        if (box.width() < 40 || findWithin(bytes) != nullptr)
            continue;
        const QStringList labels =
            extent != nullptr ? labelsOf(*scan, *extent)
                              : QStringList{QObject::tr("missing: the file ends early"), QObject::tr("missing")};
        const auto fits = [&](const QString& label) {
            return painter.fontMetrics().horizontalAdvance(label) + 9 <= box.width();
        };
        if (const auto label = std::ranges::find_if(labels, fits); label != labels.end()) {
            painter.setPen(textColorOn(color));
            painter.drawText(box.adjusted(5, 0, 0, 0), Qt::AlignVCenter, *label);
        }
    }
}

void MapDrawing::paintMarks(QPainter& painter, const QPalette& palette) const
{
    constexpr std::size_t markWidth = 14;
    const auto& marks = digest->marks;
    auto mark = marks.lower_bound(space.range.start);
    while (mark != marks.end() && space.range.contains(mark->first)) {
        const std::size_t bin = space.binAt(mark->first);
        const QRect cell = grid.cell(bin);
        const Tone tone = mark->second == diagnosis::Severity::Error ? Tone::Error : Tone::Warning;
        painter.fillRect(cell.adjusted(0, 0, 1, 0), toneColor(tone, palette));
        toneIcon(tone).paint(&painter, QRect(cell.left() - 6, cell.top() - 6, markWidth, markWidth));
        // Marks that would lie under this one are passed over.
        mark = marks.lower_bound(space.rangeOf(std::min(bin + markWidth / 2, grid.size() - 1)).end());
    }
}

} // namespace h5loupe::gui
