#include "gui/retry/histogram_view.h"

#include "gui/retry/monitor_text.h"
#include "gui/retry/retry_bars.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/item_views.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/items/live_table_model.h"
#include "model/items/monitor_tables.h"
#include "model/session/display.h"

#include <QGridLayout>
#include <QPushButton>

namespace h5loupe::gui
{
namespace
{

using session::toQt;

QString slotText(std::size_t slot)
{
    return HistogramView::tr("slot %1, %2").arg(slot).arg(toQt(monitor::trueContentOf(slot)));
}

/// Qt Charts drops the name of a row that is lower than a line.
void showRanked(BarChart* chart, const Bars& bars)
{
    constexpr qsizetype mostRowsEnsured = 12;
    const auto rows = static_cast<int>(std::clamp<qsizetype>(bars.categories.size(), 4, mostRowsEnsured));
    chart->setMinimumHeight((rows + 4) * (chart->fontMetrics().height() + 2));
    chart->setBars(bars);
}

} // namespace

HistogramView::HistogramView(QWidget* parent)
    : RecordingView(parent),
      m_meaning(new Banner),
      m_observed(new BarChart(nullptr, Qt::Horizontal)),
      m_reported(new BarChart(nullptr, Qt::Horizontal)),
      m_eventsHeading(plainLabel()),
      m_showAll(new QPushButton(tr("Show All Events"))),
      m_eventTable(makeTable("events", tr("Retried and failed loads")))
{
    m_meaning->setObjectName("retryMeaning");
    m_reported->setObjectName("reportedChart");
    m_observed->setObjectName("observedChart");
    m_showAll->setObjectName("showAllEvents");
    m_eventsHeading->setObjectName("eventsHeading");
    m_eventsHeading->setWordWrap(false);
    m_eventsHeading->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);

    auto* charts = new QWidget;
    auto* grid = new QGridLayout(charts);
    grid->setContentsMargins({});
    grid->setVerticalSpacing(2);
    const QStringList notes{tr("Loads of h5loupe's own, by the true kind of block."),
                            tr("The same loads by slot. B-trees are omitted.")};
    for (int column = 0; BarChart * chart : {m_observed, m_reported}) {
        chart->setStacked();
        grid->addWidget(chart, 0, column);
        m_notes[column] = noteLabel(notes[column]);
        m_notes[column]->setWordWrap(false);
        m_notes[column]->setAlignment(Qt::AlignHCenter);
        m_notes[column]->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
        chart->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
        grid->addWidget(m_notes[column], 1, column, Qt::AlignTop);
        ++column;
    }
    grid->setColumnStretch(0, 3);
    grid->setColumnStretch(1, 2);

    auto* events = new QWidget;
    auto* list = new QGridLayout(events);
    list->setContentsMargins({});
    list->setVerticalSpacing(2);
    list->addWidget(m_eventsHeading, 0, 0);
    list->addWidget(m_showAll, 0, 1);
    list->addWidget(m_eventTable, 1, 0, 1, 2);
    list->setColumnStretch(0, 1);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->addWidget(m_meaning);
    layout->addWidget(rememberedSplitter("retries", Qt::Vertical, {charts, events}, {3, 2}), 1);

    connect(m_reported, &BarChart::barClicked, this, &HistogramView::listReported);
    connect(m_observed, &BarChart::barClicked, this, &HistogramView::listObserved);
    connect(m_showAll, &QPushButton::clicked, this, &HistogramView::clearFilter);
    connect(m_eventTable, &TableView::clicked, this, &HistogramView::chooseEvent);
    m_eventTable->onEnter([this] { chooseEvent(m_eventTable->currentIndex()); });
}

void HistogramView::display(const monitor::Recording& recording)
{
    const bool isCounters = recording.source == monitor::Source::Counters;
    const QString normal =
        whyEmpty(recording, tr("No retries so far. That is normal for a healthy writer at a slow poll. These are "
                               "h5loupe's own reads: for those of your program, use Trace > Run My Program."));
    entitle(m_reported, tr("Reported by libhdf5"), recording);
    entitle(m_observed, tr("Observed by h5loupe"), recording);
    if (isCounters)
        m_reported->setEmptyText(tr("All 21 slots are empty. B-tree retries and failed reads would not show here."));
    else if (recording.observed.total() + recording.failedReads() > 0)
        m_reported->setEmptyText(tr(
            "libhdf5 reports none of what was observed: it leaves out B-trees, the superblock and loads that fail."));
    else
        m_reported->setEmptyText(normal);
    m_observed->setEmptyText(
        recording.failed.empty()
            ? normal
            : tr("Only blocks without a checksum failed, and those are never retried. They are listed below."));
    if (recording.source == monitor::Source::Trace) {
        // libhdf5's own counters stay inside the program.
        m_reported->hide();
        m_notes[1]->hide();
        static_cast<QGridLayout*>(m_reported->parentWidget()->layout())->setColumnStretch(1, 0);
        m_observed->setTitle(tr("Retried by your program"));
        m_notes[0]->setText(tr("Loads that libhdf5 repeated after a bad checksum, by the true kind of block."));
        if (recording.failed.empty())
            m_observed->setEmptyText(tr("No load of this file was retried. Polling a dataset is not retrying."));
    }
    const RetryBars reported = reportedBars(recording);
    const RetryBars observed = observedBars(recording);
    m_reportedSlots = reported.slotOfRow;
    m_observedSlots = observed.slotOfRow;
    showRanked(m_reported, reported.bars);
    showRanked(m_observed, observed.bars);
    const auto [tone, meaning] = meaningForReader(recording);
    m_meaning->showMessage(tone, meaning);
    m_bins = recording.observed.bins;
    displayEvents(recording);
}

void HistogramView::filterEvents(const monitor::EventFilter& filter, const QString& description)
{
    m_filter = filter;
    m_filterDescription = description;
    m_mayHoldEvents = false;
    if (!filter.reportedSlot)
        m_reported->clearSelection();
    if (!filter.kind)
        m_observed->clearSelection();
    emit outdated();
    m_eventTable->scrollToTop();
}

void HistogramView::clearFilter()
{
    // The rows of another recording may bear the same numbers.
    m_events.clear();
    fill(m_eventTable, items::eventTable({}));
    filterEvents({}, {});
}

void HistogramView::listReported(int row, int bin)
{
    const std::size_t slot = m_reportedSlots.at(row);
    filterEvents({.reportedSlot = slot, .bin = bin}, tr("%1, %2").arg(slotText(slot), retriesText(bin)));
}

void HistogramView::listObserved(int row, int series)
{
    const format::StructureKind kind = monitor::allSlots()[m_observedSlots.at(row)].kind;
    const QString name = toQt(monitor::describe(kind));
    if (std::cmp_less(series, m_bins))
        filterEvents({.kind = kind, .bin = series}, tr("%1, %2").arg(name, retriesText(series)));
    else
        filterEvents({.kind = kind, .hasFailed = true}, tr("%1, failed").arg(name));
}

void HistogramView::chooseEvent(const QModelIndex& index)
{
    if (!index.isValid())
        return;
    const std::uint64_t number = modelOf(m_eventTable).keyAt(index.row());
    emit eventChosen(std::ranges::find(m_events, number, &monitor::NumberedEvent::number)->event);
}

void HistogramView::displayEvents(const monitor::Recording& recording)
{
    // Rows that kept moving could not be clicked, and would carry the selection out of sight.
    const bool isInUse =
        m_eventTable->underMouse() || (m_eventTable->hasFocus() && m_eventTable->selectionModel()->hasSelection());
    const bool isHeld = std::exchange(m_mayHoldEvents, true) && isInUse && !m_events.empty();
    if (!isHeld)
        m_events = recording.events.list(m_filter);
    fill(m_eventTable, items::eventTable(m_events));

    const bool isFiltered = m_filter != monitor::EventFilter();
    const QString subject = isFiltered ? tr("Latest events: %1.").arg(m_filterDescription) : tr("Latest events.");
    QString hint = isFiltered ? tr("Click one to open its structure.")
                              : tr("Click a bar to list its own, or an event to open its structure.");
    if (isHeld)
        hint = tr("Click one to open its structure. The list holds still while you are in it.");
    m_eventsHeading->setText(m_events.empty() ? subject : subject + ' ' + hint);
    m_showAll->setEnabled(isFiltered);
    m_eventTable->setEmptyText(whyEmpty(
        recording, isFiltered ? tr("No such events.") : tr("Each load that is retried or fails will be listed here.")));
}

} // namespace h5loupe::gui
