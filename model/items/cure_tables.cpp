#include "model/items/cure_tables.h"

#include "model/session/display.h"

#include <algorithm>

namespace h5loupe::items
{

using session::toQt;

namespace
{

/// A report has only the code of each finding, and not the figures that its headline needs.
copy::Figures withFindingsInWords(copy::Figures figures)
{
    for (std::string& finding : figures.findings)
        finding = diagnosis::wordsForCode(finding);
    return figures;
}

} // namespace

Table figureTable(const copy::Report& report)
{
    const auto rows = std::make_shared<const std::vector<copy::FigureRow>>(
        copy::rowsOf({withFindingsInWords(report.before), withFindingsInWords(report.after)}));
    const auto after = [rows](std::size_t item) {
        const copy::FigureRow& row = (*rows)[item];
        return Cell{toQt(row.after), row.after == row.before ? Emphasis::Muted : Emphasis::Plain};
    };
    return {rows->size(),
            {{{}, [rows](std::size_t item) { return Cell{toQt((*rows)[item].name)}; }},
             {Cell::tr("Original"), [rows](std::size_t item) { return Cell{toQt((*rows)[item].before)}; }},
             {Cell::tr("Copy"), after}}};
}

Table differenceTable(const std::shared_ptr<const compare::Comparison>& comparison)
{
    using compare::Difference;
    using compare::Verdict;
    const auto column = [&](const QString& title, Cell (*cellOf)(const Difference&)) {
        return Table::Column{title,
                             [comparison, cellOf](std::size_t item) { return cellOf(comparison->differences[item]); }};
    };
    const auto verdictOf = [](const Difference& difference) {
        return difference.verdict == Verdict::Content   ? Cell{.text = Cell::tr("Content"), .icon = Icon::Error}
               : difference.verdict == Verdict::Unknown ? Cell{.text = Cell::tr("Not compared"), .icon = Icon::Warning}
                                                        : Cell{.text = Cell::tr("Storage only"), .icon = Icon::Advice};
    };
    return {comparison->differences.size(),
            {column(Cell::tr("Differs in"), verdictOf),
             column(Cell::tr("Object"),
                    [](const Difference& difference) {
                        return difference.path.empty() ? Cell{Cell::tr("the file"), Emphasis::Muted}
                                                       : Cell{cellName(difference.path)};
                    }),
             column(Cell::tr("What"), [](const Difference& difference) { return Cell{toQt(subjectOf(difference))}; }),
             column(Cell::tr("This file"), [](const Difference& difference) { return Cell{toQt(difference.first)}; }),
             column(Cell::tr("The other"), [](const Difference& difference) { return Cell{toQt(difference.second)}; }),
             column(Cell::tr("Note"), [](const Difference& difference) { return Cell{toQt(difference.note)}; })}};
}

} // namespace h5loupe::items
