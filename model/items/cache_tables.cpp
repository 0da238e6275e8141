#include "model/items/cache_tables.h"

#include "model/cache/value_text.h"
#include "model/session/display.h"

namespace h5loupe::items
{

Table CacheTables::runs(const session::LabRuns& runs)
{
    using cache::Run;
    using session::toQt;
    const auto kept = std::make_shared<const session::LabRuns>(runs);
    const auto measure = [kept](const QString& title, const std::function<Cell(const Run&)>& cell) {
        const auto cellOf = [kept, cell](std::size_t row) {
            const Run& run = (*kept)[row]->run;
            return run.trials.empty() ? Cell() : cell(run);
        };
        return Table::Column{.title = title, .cell = cellOf, .isNumber = true};
    };
    const auto settingsCell = [kept](std::size_t row) {
        const session::LabRun& each = *(*kept)[row];
        if (!each.run.error.empty())
            return Cell{.text = tr("%1 (failed)").arg(each.title()),
                        .emphasis = Emphasis::Faulty,
                        .toolTip = session::nameText(each.run.error)};
        return Cell{.text = each.isRecommended ? tr("%1 ★").arg(each.title()) : each.title(),
                    .toolTip = each.isRecommended ? tr("Recommended by its tuning") : QString()};
    };
    const auto workloadCell = [kept](std::size_t row) {
        const cache::Workload& workload = (*kept)[row]->workload;
        const QString text = toQt(nameOf(workload.kind)) + ' ' + session::nameText(workload.scope);
        constexpr qsizetype widest = 24;
        return Cell{.text = text.size() > widest ? text.left(widest - 1) + u'…' : text, .toolTip = text};
    };
    const auto timeCell = [](const Run& run) {
        return Cell{.text = toQt(cache::formatDuration(run.typical().secondsPerOperation())),
                    .toolTip = run.trials.size() == 1 ? tr("One trial")
                                                      : tr("The median of %1 trials, ± %2")
                                                            .arg(run.trials.size())
                                                            .arg(toQt(cache::formatDuration(run.noise()))),
                    .isNumber = true};
    };
    const auto operationsCell = [](const Run& run) {
        Cell cell = countCell(run.typical().operations);
        cell.toolTip = session::nameText(cache::caveatsOf(run.typical()));
        if (run.typical().failedOperations > 0)
            cell.text = tr("%1 of %2 failed").arg(session::countText(run.typical().failedOperations), cell.text);
        else if (run.typical().ranOutOfTime)
            cell.text = tr("cut at %1").arg(cell.text);
        return cell;
    };
    const auto hitRateCell = [](const Run& run) {
        return Cell{.text = toQt(cache::formatHitRate(run.typical().lastState.hitRate)),
                    .toolTip = tr("libhdf5 resets it at each epoch, so it can look fair during a great slowdown."),
                    .isNumber = true};
    };
    return {
        .size = runs.size(),
        .columns = {{tr("Run"), settingsCell},
                    {tr("Workload"), workloadCell},
                    measure(tr("Time / op"), timeCell),
                    measure(tr("Bytes read"), [](const Run& run) { return bytesCell(run.typical().bytesRead); }),
                    measure(tr("Peak memory"), [](const Run& run) { return bytesCell(run.typical().peakMemoryBytes); }),
                    measure(tr("Operations"), operationsCell),
                    measure(tr("Read calls"), [](const Run& run) { return countCell(run.typical().readCalls); }),
                    measure(tr("Hit rate"), hitRateCell),
                    measure(tr("Limit"), [](const Run& run) { return bytesCell(run.typical().lastState.limitBytes); }),
                    measure(tr("Contents"),
                            [](const Run& run) { return bytesCell(run.typical().lastState.contentBytes); })},
        .key = [kept](std::size_t row) { return (*kept)[row]->number; }};
}

Table CacheTables::differences(const session::LabRuns& runs)
{
    std::vector<std::pair<QString, cache::Config>> sides;
    if (runs.size() == 1)
        sides.emplace_back(tr("Library default"), cache::Config());
    for (const auto& each : runs)
        sides.emplace_back(each->title(), each->run.config);

    Table table{.size = cache::fieldCount};
    table.columns.push_back({tr("Field"), [](std::size_t row) {
                                 const cache::Field& field = cache::fields()[row];
                                 return Cell{.text = session::toQt(field.name), .toolTip = session::toQt(field.help)};
                             }});
    for (const auto& side : sides) {
        table.columns.push_back({side.first, [config = side.second](std::size_t row) {
                                     const cache::Field& field = cache::fields()[row];
                                     return Cell{session::nameText(cache::valueText(field, field.valueIn(config))),
                                                 field.appliesTo(config) ? Emphasis::Plain : Emphasis::Muted};
                                 }});
    }
    table.isShown = [sides](std::size_t row) {
        const cache::Field& field = cache::fields()[row];
        return std::ranges::any_of(
            sides, [&](const auto& side) { return field.valueIn(side.second) != field.valueIn(sides.front().second); });
    };
    return table;
}

} // namespace h5loupe::items
