#pragma once

#include "model/diagnosis/finding.h"

#include <QAbstractItemModel>
#include <QCoreApplication>
#include <QVariant>

namespace h5loupe::items
{

/// Models say what a cell means; the window chooses the pictures and colours.
enum class Icon { None, Group, Dataset, Datatype, Link, Unknown, Index, Advice, Warning, Error };
enum class Emphasis { Plain, Muted, Link, Faulty, Doubtful };

enum CellRole { IconRole = Qt::UserRole, BadgeRole, EmphasisRole };

struct Cell {
    QString text;
    Emphasis emphasis = Emphasis::Plain;
    Icon icon = Icon::None;
    /// Shown at the cell's far end.
    Icon badge = Icon::None;
    QString toolTip;
    bool isNumber = false;

    QVariant data(int role) const;
    void fill(QModelRoleDataSpan roles) const;

    Q_DECLARE_TR_FUNCTIONS(h5loupe::items::Cell)
};

/// A name or path for a cell. One of over 1,000 bytes loses its middle, as cells are made anew for each paint.
QString cellName(std::string_view bytes);

/// A row shows no more than the last names of a path, so that its cost does not grow with the depth.
inline constexpr std::size_t mostNamesInCell = 100;
/// The names come from the object upwards; one more than can be shown stands for all the rest.
QString cellPath(std::span<const std::string_view> namesUpwards);

Cell bytesCell(std::uint64_t bytes);
Cell countCell(std::uint64_t count);
Cell percentCell(std::uint64_t part, std::uint64_t whole);
Cell addressCell(format::Address address);

Icon iconOf(format::ObjectKind kind);
Icon iconOf(diagnosis::Severity severity);
QString severityText(diagnosis::Severity severity);

} // namespace h5loupe::items
