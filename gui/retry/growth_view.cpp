#include "gui/retry/growth_view.h"

#include "gui/charts/line_chart.h"
#include "gui/widgets/item_views.h"
#include "model/items/live_table_model.h"
#include "model/items/monitor_tables.h"
#include "model/session/display.h"

#include <QGridLayout>
#include <QHeaderView>

namespace h5loupe::gui
{

GrowthView::GrowthView(QWidget* parent)
    : RecordingView(parent),
      m_rows(makeTimeChart("rowsChart")),
      m_datasets(makeTable("watchedDatasets", tr("Watched datasets"))),
      m_size(makeTimeChart("sizeChart")),
      m_file(makeTable("watchedFile", tr("The watched file")))
{
    m_rows->setValueAxis({.title = tr("rows per second")});
    const auto bytes = [](double value) {
        return session::bytesText(static_cast<std::uint64_t>(std::clamp(value, 0.0, 0x1p63)));
    };
    m_size->setValueAxis({.format = bytes, .isBinary = true, .isWhole = true});
    m_file->horizontalHeader()->hide();
    m_datasets->setToolTip(tr("Select datasets to chart them."));

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(4, 4, 4, 4);
    grid->addWidget(m_rows, 0, 0);
    grid->addWidget(m_datasets, 1, 0);
    grid->addWidget(m_size, 0, 1);
    grid->addWidget(m_file, 1, 1);
    grid->setRowStretch(0, 2);
    grid->setRowStretch(1, 1);
    for (int column = 0; TableView * table : {m_datasets, m_file}) {
        table->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
        grid->setColumnStretch(column++, 1);
    }
    // Queued, as a selection also changes while rows are being removed.
    connect(m_datasets->selectionModel(), &QItemSelectionModel::selectionChanged, this, &GrowthView::outdated,
            Qt::QueuedConnection);
}

void GrowthView::display(const monitor::Recording& recording)
{
    using monitor::Period;
    const QString noDatasets =
        whyEmpty(recording,
                 tr("No extensible dataset was found. The file's objects are still read in turn, so tears will show."));
    m_datasets->setEmptyText(noDatasets);
    fill(m_datasets, items::watchedDatasetTable(recording));
    m_file->setEmptyText(whyEmpty(recording, {}));
    fill(m_file, items::watchedFileTable(recording));

    // As many lines as there are kinds of dash.
    constexpr int mostLines = 4;
    const auto addLine = [&](std::vector<LineSeries>& lines, const QString& name, std::optional<std::size_t> dataset) {
        lines.push_back({name, overTime(recording.timeline,
                                        [&](const Period& period) { return period.perSecond(period.rows(dataset)); })});
    };
    const items::LiveTableModel& model = modelOf(m_datasets);
    const QItemSelectionModel& selection = *m_datasets->selectionModel();
    std::vector<LineSeries> lines;
    for (int row = 0; row < model.rowCount() && lines.size() < mostLines; ++row) {
        if (selection.hasSelection() ? selection.isRowSelected(row) : model.rowCount() <= mostLines)
            addLine(lines, model.index(row, 0).data().toString(), model.keyAt(row));
    }
    if (lines.empty() && model.rowCount() > 0)
        addLine(lines, tr("all datasets; select some below to see their own"), std::nullopt);
    const bool leavesOut = selection.selectedRows().size() > mostLines;
    entitle(m_rows, leavesOut ? tr("Rows added to the first %1 selected").arg(mostLines) : tr("Rows added"), recording);
    m_rows->setEmptyText(lines.empty() ? noDatasets : QString());
    m_rows->setSeries(std::move(lines));

    entitle(m_size, tr("File size and stored end"), recording);
    m_size->setEmptyText(whyEmpty(recording, {}));
    m_size->setSeries({
        {tr("size on disk"), overTime(recording.timeline, [](const Period& period) { return period.fileBytes; })},
        {tr("end stored in the superblock"),
         overTime(recording.timeline, [](const Period& period) { return period.storedEnd; })},
    });
}

} // namespace h5loupe::gui
