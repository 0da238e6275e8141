#include "model/items/object_cells.h"

#include "model/session/display.h"

#include <algorithm>

namespace h5loupe::items
{

namespace
{

/// Null also where the scan is of an earlier edition, and had another name at that address.
const scan::ObjectRow* scanRowOf(const ObjectNode& node, const session::Document& document)
{
    const session::ScanPointer& scan = document.scan();
    const scan::ObjectIndex index = scan != nullptr ? scan->find(node.link.target) : scan::ObjectIndex::None;
    if (index == scan::ObjectIndex::None)
        return nullptr;
    const std::string_view name = index == scan::ObjectIndex::Root ? "/" : scan->nameOf(scan->at(index));
    return document.isScanCurrent() || name == node.link.name ? &scan->at(index) : nullptr;
}

Cell nameCell(const ObjectNode& node, const session::Document& document)
{
    const bool isReference = node.link.kind != format::LinkKind::Hard || cycleStart(node) != nullptr;
    Cell cell{.text = cellName(node.link.name), .icon = isReference ? Icon::Link : iconOf(node.summary.kind)};
    QStringList notes;
    if (isShortcut(node)) {
        cell.text = "…" + cellName(node.link.name.substr(node.link.name.rfind('/')));
        notes << Cell::tr("A group %1 levels down: %2")
                     .arg(session::countText(std::ranges::count(node.link.name, '/')), cellName(node.link.name));
    }
    if (node.link.isDoubtful) {
        cell.emphasis = Emphasis::Doubtful;
        cell.badge = Icon::Warning;
        notes << Cell::tr("Doubtful: this link lies in, or was found through, damaged bytes.");
    }
    const auto& badges = document.digest()->badges;
    if (const auto badge = badges.find(node.link.target);
        badge != badges.end() && !isReference && scanRowOf(node, document) != nullptr) {
        const auto [own, below] = badge->second;
        const bool showsOwn = own && (!below || *own <= *below);
        cell.badge = std::max(cell.badge, iconOf(showsOwn ? *own : *below));
        notes << (showsOwn ? Cell::tr("%1: see the findings.").arg(severityText(*own))
                           : Cell::tr("%1 on an object in this group: see the findings.").arg(severityText(*below)));
    }
    if (node.summary.isDamaged) {
        cell.badge = Icon::Error;
        notes << Cell::tr("Its object header is damaged.");
    }
    if (node.links != nullptr && !node.links->problems.empty()) {
        cell.badge = std::max(cell.badge, Icon::Warning);
        notes << session::phraseText(node.links->problems.front());
    }
    cell.toolTip = notes.join('\n');
    return cell;
}

Cell contentsCell(const ObjectNode& node, const session::Document& document)
{
    Cell cell{.emphasis = Emphasis::Muted};
    if (node.link.kind != format::LinkKind::Hard) {
        cell.text = "→ " + cellName(node.link.destination);
    } else if (const ObjectNode* start = cycleStart(node)) {
        cell.text = Cell::tr("back to %1").arg(cellName(pathOfNode(*start)));
    } else if (node.links != nullptr && isShortcut(node) && !node.link.target.isDefined()) {
        cell.text = Cell::tr("not found");
    } else if (node.links != nullptr) {
        cell.text = session::countOfText(node.links->links.size(), "link");
    } else if (node.reading.isRunning()) {
        cell.text = Cell::tr("reading…");
    } else if (node.summary.kind == format::ObjectKind::Group) {
        if (const scan::ObjectRow* row = scanRowOf(node, document))
            cell.text = session::countOfText(row->members, "link");
    } else if (node.summary.kind == format::ObjectKind::Unknown) {
        cell.text = Cell::tr("unreadable");
    } else {
        cell.text = session::toQt(node.summary.shapeText + "  " + node.summary.typeText).trimmed();
    }
    return cell;
}

} // namespace

Cell objectCell(const ObjectNode& node, int column, const session::Document& document)
{
    if (!node.range)
        return column == 0 ? nameCell(node, document) : contentsCell(node, document);
    if (column != 0)
        return {Cell::tr("%1 more").arg(session::countText(node.range->count)), Emphasis::Muted};
    const auto& links = node.links->links;
    return {cellName(links[node.range->first].name) + " … " + cellName(links[node.range->end() - 1].name),
            Emphasis::Muted};
}

} // namespace h5loupe::items
