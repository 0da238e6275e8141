#include "gui/structure/diagram_words.h"

#include "model/session/display.h"

#include <QObject>

namespace h5loupe::gui
{

namespace
{

QString pluralOf(index::NodeRole role)
{
    switch (role) {
    case index::NodeRole::Internal:
        return QObject::tr("internal nodes");
    case index::NodeRole::Leaf:
        return QObject::tr("leaves");
    case index::NodeRole::Symbols:
        return QObject::tr("symbol nodes");
    default:
        return session::toQt(nameOf(role)) + 's';
    }
}

} // namespace

QString nodeSummary(const browse::IndexNode& node)
{
    QStringList lines{
        QObject::tr("%1 at %2")
            .arg(session::toQt(format::infoOf(node.ref.kind).name), session::addressText(node.ref.address))};
    if (node.capacity > 0) {
        lines << QObject::tr("%1 of %2 records (%3)")
                     .arg(session::countText(node.records), session::countText(node.capacity),
                          session::percentText(node.records, node.capacity));
    }
    if (node.fault)
        lines << session::phraseText(node.fault->detail);
    return lines.join('\n');
}

QStringList rowCaption(const session::IndexOutline& outline, std::span<const browse::IndexLevel> levels,
                       std::size_t level)
{
    const auto& nodes = *outline.levels[level].nodes;
    const index::NodeRole role = nodes.front().role;
    const QString plural = role == nodes.back().role ? pluralOf(role) : QObject::tr("blocks");
    const QString count = session::countText(nodes.size());
    // An array's blocks of one kind lie at several depths, so its totals do not belong to a row.
    const auto form = index::formOf(nodes.front().ref.kind);
    const bool hasMore = form && index::isBTree(*form) && level < levels.size() && levels[level].nodes > nodes.size();
    QStringList lines{nodes.size() == 1 ? session::toQt(nameOf(role)) : count + ' ' + plural};
    if (hasMore)
        lines = QStringList{QObject::tr("%1 of %2 %3").arg(count, session::countText(levels[level].nodes), plural)};
    if (level > 0 && (hasMore || outline.levels[level - 1].nodes->size() > 1))
        lines << QObject::tr("under node %1 above").arg(session::countText(outline.levels[level - 1].open + 1));
    return lines;
}

} // namespace h5loupe::gui
