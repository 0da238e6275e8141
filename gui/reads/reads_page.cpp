#include "gui/reads/reads_page.h"

#include "gui/reads/objects_view.h"
#include "gui/reads/reads_hub.h"
#include "gui/reads/summary_view.h"
#include "gui/retry/histogram_view.h"
#include "gui/retry/time_view.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/buttons.h"
#include "gui/widgets/labels.h"
#include "model/monitor/event_place.h"
#include "model/session/display.h"
#include "model/trace/wording.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QScrollBar>
#include <QTabWidget>

namespace h5loupe::gui
{

ReadsPage::ReadsPage(ReadsHub* hub, session::Navigator* navigator, QWidget* parent)
    : QWidget(parent),
      m_hub(hub),
      m_lab(hub->lab()),
      m_navigator(navigator),
      m_files(new QComboBox),
      m_openFile(new QPushButton(tr("Open It"))),
      m_status(new Banner),
      m_introduction(noteLabel()),
      m_views(new QTabWidget)
{
    m_introduction->setAlignment(Qt::AlignCenter);
    m_introduction->setMargin(40);
    m_views->setAccessibleName(tr("Views of the reads"));
    m_views->setDocumentMode(true);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 4);
    column->addLayout(makeCommandRow());
    column->addWidget(m_status);
    column->addWidget(m_introduction, 1);
    column->addWidget(m_views, 1);
    connect(&m_lab, &session::TraceLab::changed, this, &ReadsPage::takeChange);
    takeChange();
}

QLayout* ReadsPage::makeCommandRow()
{
    auto* row = new QHBoxLayout;
    for (QAction* action : m_hub->menuActions())
        row->addWidget(buttonFor(action));
    m_files->setAccessibleName(tr("File that was read"));
    m_files->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_openFile->setToolTip(tr("Open this file, to see the reads on its chunk map and B-trees"));
    row->addWidget(m_files, 100);
    row->addWidget(m_openFile);
    row->addStretch(1);
    connect(m_files, &QComboBox::activated, this, [this](int place) {
        m_chosenFile = session::toPath(m_files->itemData(place).toString());
        takeChange();
    });
    connect(m_openFile, &QPushButton::clicked, this, [this] {
        const QString path = session::fromPath(m_shownReads->path);
        m_chosenFile.clear();
        emit m_hub->fileRequested(path);
    });
    return row;
}

void ReadsPage::makeViews()
{
    m_views->addTab(m_summary = new ReadsSummaryView, tr("Summary"));
    m_views->addTab(m_objects = new ReadsObjectsView, tr("Objects"));
    m_views->addTab(m_histogram = new HistogramView, tr("Retries"));
    m_views->addTab(m_retryTimes = new TimeView, tr("Retries over Time"));
    m_views->addTab(m_output = new QPlainTextEdit, tr("Output"));
    m_output->setAccessibleName(tr("Output of the program"));
    m_output->setReadOnly(true);
    m_output->setFont(fixedFont());
    m_output->setLineWrapMode(QPlainTextEdit::NoWrap);

    connect(m_views, &QTabWidget::currentChanged, this, &ReadsPage::showView);
    connect(m_summary, &ReadsSummaryView::runRequested, m_hub, &ReadsHub::runWith);
    connect(m_summary, &ReadsSummaryView::planRequested, this,
            [this](Address dataset) { showChunkPlan(*m_navigator, dataset); });
    connect(m_histogram, &HistogramView::outdated, this, &ReadsPage::showView);
    connect(m_histogram, &HistogramView::eventChosen, this, &ReadsPage::openEvent);
    connect(m_retryTimes, &TimeView::eventsRequested, this,
            [this](const monitor::EventFilter& filter, const QString& text) {
                m_views->setCurrentWidget(m_histogram);
                m_histogram->filterEvents(filter, text);
            });
}

void ReadsPage::showEvent(QShowEvent*)
{
    takeChange();
}

session::ReadsPointer ReadsPage::readsOf(const std::filesystem::path& file) const
{
    const trace::FileReads* reads = m_lab.report() != nullptr && !file.empty() ? m_lab.report()->find(file) : nullptr;
    return reads != nullptr ? session::ReadsPointer(m_lab.report(), reads) : nullptr;
}

void ReadsPage::takeChange()
{
    if (m_navigator != nullptr) {
        m_ownReads = readsOf(m_navigator->document().file()->path());
        m_navigator->setReads(m_ownReads);
    }
    if (!isVisible())
        return;
    const session::ReportPointer& report = m_lab.report();
    m_shownReads = readsOf(m_chosenFile);
    if (m_shownReads == nullptr)
        m_shownReads = m_ownReads;
    if (m_shownReads == nullptr && report != nullptr && !report->files.empty())
        m_shownReads = {report, &report->files.front()};

    showStatus();
    listFiles();
    m_introduction->setVisible(report == nullptr);
    m_views->setVisible(report != nullptr);
    if (report == nullptr)
        return;
    if (m_summary == nullptr)
        makeViews();
    m_views->setTabVisible(m_views->indexOf(m_output), !m_lab.isSavedTrace());
    const std::uint64_t retried = m_shownReads != nullptr ? m_shownReads->retries.observed.total() : 0;
    m_views->setTabText(m_views->indexOf(m_histogram),
                        retried > 0 ? tr("Retries (%1)").arg(session::countText(retried)) : tr("Retries"));
    showView();

    // While the program runs, it may yet come to this page's file.
    const bool isSettled = m_navigator == nullptr || (!m_lab.isRunning() && !m_lab.isExplaining());
    if (isSettled && m_shownReads != nullptr && m_hub->claimFirstSight() && m_ownReads == nullptr &&
        m_shownReads->standing != trace::FileReads::Standing::Unreadable)
        emit m_hub->fileRequested(session::fromPath(m_shownReads->path));
}

void ReadsPage::showStatus()
{
    const session::ReportPointer& report = m_lab.report();
    const bool isBusy = m_lab.isRunning() || m_lab.isExplaining();
    m_introduction->setText(isBusy
                                ? tr("The reads will appear here in a moment.")
                                : tr("Why is your own program slow? Run My Program starts it unchanged, and lays its "
                                     "reads over the file.\nYou get the cause, settings to try on it, and the "
                                     "retries of a SWMR reader."));
    if (!m_lab.problem().isEmpty()) {
        m_status->showMessage(Tone::Error, m_lab.problem());
    } else if (m_lab.isRunning()) {
        m_status->showMessage(Tone::Info, tr("Running: %1").arg(m_lab.program()->command));
    } else if (isBusy) {
        m_status->showMessage(Tone::Info, tr("Laying the reads over the files…"));
    } else if (report != nullptr && report->run.ending.number != 0) {
        const QString lastLine = m_lab.output().trimmed().section('\n', -1);
        const bool isOurs = lastLine.startsWith("h5loupe-cli: ");
        m_status->showMessage(Tone::Warning,
                              tr("The program ended with %1. %2")
                                  .arg(session::toQt(describe(report->run.ending)),
                                       isOurs ? m_lab.output().trimmed().section('\n', -2, -2) : lastLine));
    } else {
        m_status->clear();
    }
}

void ReadsPage::listFiles()
{
    constexpr std::size_t mostListed = 1000;
    QStringList paths;
    for (std::size_t place = 0; m_shownReads != nullptr && place < std::min(m_lab.report()->files.size(), mostListed);
         ++place)
        paths << session::fromPath(m_lab.report()->files[place].path);
    if (m_shownReads != nullptr && !paths.contains(session::fromPath(m_shownReads->path)))
        paths << session::fromPath(m_shownReads->path);
    // An open list must hold still under a running program.
    if (m_files->count() != paths.size() || !m_lab.isRunning()) {
        m_files->clear();
        for (const QString& path : paths) {
            const trace::FileReads* reads = m_files->count() < std::ssize(m_lab.report()->files)
                                                ? &m_lab.report()->files[static_cast<std::size_t>(m_files->count())]
                                                : nullptr;
            const QString name = session::nameText(session::toPath(path).filename().string());
            m_files->addItem(
                reads != nullptr && !reads->findings.empty() && paths.size() > 1 ? tr("%1 (advice)").arg(name) : name,
                path);
            m_files->setItemData(m_files->count() - 1, plainToolTip(path), Qt::ToolTipRole);
        }
    }
    if (m_shownReads != nullptr)
        m_files->setCurrentIndex(m_files->findData(session::fromPath(m_shownReads->path)));
    m_files->setVisible(m_shownReads != nullptr);
    m_openFile->setVisible(m_shownReads != nullptr && m_shownReads != m_ownReads);
}

void ReadsPage::showView()
{
    if (m_lab.report() == nullptr)
        return;
    const bool isOwn = m_shownReads != nullptr && m_shownReads == m_ownReads;
    const QWidget* view = m_views->currentWidget();
    if (view == m_summary) {
        m_summary->display(m_lab, m_shownReads, isOwn);
    } else if (view == m_objects) {
        m_objects->display(m_shownReads, isOwn ? m_navigator : nullptr);
    } else if (auto* retries = qobject_cast<RecordingView*>(m_views->currentWidget())) {
        retries->display(m_shownReads != nullptr ? m_shownReads->retries
                                                 : monitor::Recording::begin(monitor::Source::Trace, {}, {}));
    } else if (const QString output = m_lab.output(); output != m_output->toPlainText() || output.isEmpty()) {
        m_output->setPlaceholderText(tr("The program has printed nothing."));
        m_output->setPlainText(output);
        m_output->verticalScrollBar()->triggerAction(QAbstractSlider::SliderToMaximum);
    }
}

void ReadsPage::openEvent(const monitor::Event& event)
{
    if (m_ownReads == nullptr || m_shownReads != m_ownReads)
        return m_status->showMessage(Tone::Info, tr("Open the file first, to see its structures."));
    const session::Document& document = m_navigator->document();
    m_placing.start([event, file = document.file(), scan = document.scan()](
                        const std::stop_token& stop) { return monitor::placeOf(event, *file, scan.get(), stop); },
                    [this](const Result<StructureRef>& place) {
                        if (place)
                            m_navigator->go(session::locationOfStructure(*place));
                        else
                            m_status->showMessage(Tone::Warning, session::nameText(place.error().message));
                    });
}

} // namespace h5loupe::gui
