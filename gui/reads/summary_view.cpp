#include "gui/reads/summary_view.h"

#include "gui/cache/export_dialog.h"
#include "gui/charts/line_chart.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/layouts.h"
#include "model/items/reads_tables.h"
#include "model/session/display.h"
#include "model/trace/wording.h"

#include <QHeaderView>
#include <QPushButton>
#include <QScrollArea>
#include <QVBoxLayout>

namespace h5loupe::gui
{

ReadsSummaryView::ReadsSummaryView(QWidget* parent)
    : QWidget(parent), m_scroller(new QScrollArea), m_runs(new DataTable(tr("Runs"))), m_plot(new LineChart)
{
    auto* cards = new QWidget;
    m_cardColumn = tightColumn(cards);
    m_cardColumn->addStretch();
    m_scroller->setAccessibleName(tr("Findings of the run"));
    m_scroller->setWidget(cards);
    m_scroller->setWidgetResizable(true);
    m_scroller->setFrameShape(QFrame::NoFrame);
    m_runs->setWideColumn(-1);
    m_runs->horizontalHeader()->setStretchLastSection(true);
    m_plot->setTitle(tr("Where and when the file was read"));
    m_plot->setXAxis({.title = tr("seconds since the start"), .startsAtZero = false});
    m_plot->setValueAxis({.title = tr("offset"),
                          .format = [](double bytes) { return session::bytesText(static_cast<std::uint64_t>(bytes)); },
                          .isBinary = true,
                          .isWhole = true});
    m_plot->setEmptyText(tr("No read has been seen."));

    QWidget* figures = rememberedSplitter("reads-figures", Qt::Horizontal, {m_runs, m_plot}, {54, 46});
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(4, 4, 4, 4);
    column->addWidget(m_scroller, 1);
    column->addWidget(figures, 1);
}

void ReadsSummaryView::display(const session::TraceLab& lab, const session::ReadsPointer& reads, bool isOpenFile)
{
    m_cardsInUse = 0;
    showCards(lab, reads.get(), isOpenFile);
    for (std::size_t unused = m_cardsInUse; unused < m_cards.size(); ++unused)
        m_cards[unused].banner->clear();
    fitCards();
    m_runs->setTable(items::runsTable(*lab.report(), lab.earlier().get()));
    showPlot(reads.get());
}

void ReadsSummaryView::resizeEvent(QResizeEvent*)
{
    fitCards();
}

void ReadsSummaryView::fitCards()
{
    m_scroller->setMaximumHeight(std::max(m_cardColumn->heightForWidth(layout()->contentsRect().width()), 0));
}

ReadsSummaryView::Card& ReadsSummaryView::nextCard()
{
    const std::size_t place = m_cardsInUse++;
    if (place < m_cards.size())
        return m_cards[place];
    auto* banner = new Banner;
    m_cardColumn->insertWidget(static_cast<int>(place), banner);
    Card& card = m_cards.emplace_back(Card{banner, banner->addButton(tr("Run with These Settings")),
                                           banner->addButton(tr("Code…")), banner->addButton(tr("Plan Chunks"))});
    card.code->setToolTip(tr("The settings as code for h5py, netCDF4, C or C#"));
    connect(card.run, &QPushButton::clicked, this,
            [this, place] { emit runRequested(cache::Config(*m_cards[place].config)); });
    connect(card.plan, &QPushButton::clicked, this, [this, place] { emit planRequested(m_cards[place].dataset); });
    connect(card.code, &QPushButton::clicked, this,
            [this, place] { openOnce(new CacheExportDialog(*m_cards[place].config, this)); });
    return card;
}

void ReadsSummaryView::showCards(const session::TraceLab& lab, const trace::FileReads* reads, bool isOpenFile)
{
    enum class Offer { Nothing, Code, RunAndCode, Plan };
    const trace::Report& report = *lab.report();
    const auto add = [&](Tone tone, const QString& text, Offer offer = Offer::Nothing, Address dataset = {}) {
        Card& card = nextCard();
        card.config = offer == Offer::RunAndCode ? report.advised : report.run.launch.config;
        card.dataset = dataset;
        card.run->setVisible(offer == Offer::RunAndCode);
        card.run->setEnabled(!lab.isRunning());
        card.code->setVisible(offer == Offer::Code || offer == Offer::RunAndCode);
        card.plan->setVisible(offer == Offer::Plan);
        card.banner->showMessage(tone, text);
    };
    const bool hasMissed = report.run.hasMissedInjection();
    QStringList caveats;
    for (const std::string& caveat : caveatsOf(report.run))
        caveats << session::toQt(caveat);
    if (!caveats.isEmpty())
        add(Tone::Warning, caveats.join('\n'), hasMissed ? Offer::Code : Offer::Nothing);
    if (reads == nullptr) {
        if (caveats.isEmpty())
            add(Tone::Info, tr("No read of an HDF5 file has been seen so far."));
        return;
    }
    const bool isCured = std::ranges::none_of(reads->findings, &trace::Finding::needsSettings);
    if (report.run.wantsInjection && !hasMissed && isCured && !lab.isRunning())
        add(Tone::Good,
            tr("With these settings, no cache is too small for this file. To keep them, put them in your program."),
            Offer::Code);
    else if (reads->findings.empty() && reads->standing != trace::FileReads::Standing::Unreadable)
        add(Tone::Good, tr("No advice: little of this file was read again or in vain."));
    for (const trace::Finding& finding : reads->findings) {
        const bool isMisfit = std::holds_alternative<trace::ChunksMisfit>(finding.cause);
        add(Tone::Info, session::toQt(messageOf(finding) + '\n' + adviceOf(finding)),
            finding.needsSettings()  ? Offer::RunAndCode
            : isMisfit && isOpenFile ? Offer::Plan
                                     : Offer::Nothing,
            finding.object);
    }
    if (const std::string caveat = caveatOf(*reads); !caveat.empty())
        add(Tone::Warning, session::toQt(caveat));
}

void ReadsSummaryView::showPlot(const trace::FileReads* reads)
{
    using Style = LineSeries::Style;
    // In the order of PlotPoint::Kind.
    std::vector<LineSeries> series{
        {tr("values"), {}, Style::Specks}, {tr("metadata"), {}, Style::Specks}, {tr("read again"), {}, Style::Specks}};
    for (std::size_t place = 0; reads != nullptr && place < reads->plot.size(); ++place) {
        const trace::PlotPoint& point = reads->plot[place];
        series[static_cast<std::size_t>(point.kind)].points.emplace_back(point.time.count(),
                                                                         static_cast<double>(point.offset));
    }
    m_plot->setSeries(std::move(series));
}

} // namespace h5loupe::gui
