#include "gui/overview/verify_strip.h"

#include "gui/widgets/banner.h"
#include "gui/widgets/layouts.h"
#include "model/diagnosis/wording.h"
#include "model/session/display.h"

#include <QProgressBar>
#include <QPushButton>

namespace h5loupe::gui
{

VerifyStrip::VerifyStrip(session::Document* document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_verdict(new Banner),
      m_button(m_verdict->addButton({})),
      m_progress(new QProgressBar)
{
    m_verdict->setObjectName("dataVerdict");
    m_button->setObjectName("verifyData");
    m_progress->setAccessibleName(tr("Progress of the verification"));
    m_progress->setTextVisible(false);
    m_progress->setRange(0, 1000);
    m_progress->setFixedHeight(6);
    QVBoxLayout* column = tightColumn(this);
    column->addWidget(m_verdict);
    column->addWidget(m_progress);
    connect(m_button, &QPushButton::clicked, this, [this] {
        if (m_document->isVerifying())
            m_document->cancelVerifying();
        else
            m_document->verifyData();
    });
    connect(document, &session::Document::verifyingProgressed, this, &VerifyStrip::refresh);
    connect(document, &session::Document::scanChanged, this, &VerifyStrip::refresh);
    refresh();
}

void VerifyStrip::refresh()
{
    const session::ScanPointer& scan = m_document->scan();
    const bool isVerified = scan != nullptr && scan->data;
    const bool isRunning = m_document->isVerifying();
    m_button->setText(isRunning ? tr("Cancel") : isVerified ? tr("Verify Again") : tr("Verify Data"));
    m_progress->setVisible(isRunning);
    if (isRunning) {
        const verify::DataProgress& progress = m_document->dataProgress();
        m_progress->setValue(qRound(1000 * progress.fraction()));
        m_verdict->showMessage(Tone::Info, progress.bytesDone == 0
                                               ? tr("Verifying the values…")
                                               : tr("Verifying the values: %1 of %2, at %3/s.")
                                                     .arg(session::bytesText(progress.bytesDone),
                                                          session::bytesText(progress.bytesKnown),
                                                          session::bytesText(progress.bytesPerSecond())));
    } else if (isVerified) {
        showVerdict(*scan);
    } else {
        m_verdict->showMessage(
            Tone::Info,
            tr("The values have not been checked. Verifying reads and unpacks them all, and follows every reference."));
    }
}

void VerifyStrip::showVerdict(const diagnosis::CheckedScan& scan)
{
    const auto has = [&](diagnosis::Severity severity) {
        return m_document->digest()->findings.at(static_cast<std::size_t>(severity)) > 0;
    };
    const bool hasZeros = !scan.data->zeroedRuns.empty();
    const bool hasErrors = has(diagnosis::Severity::Error);
    const bool hasGaps = scan.data->totals.hasGaps();
    const QString verdict = hasErrors  ? tr("The file has errors: see the findings.")
                            : hasZeros ? tr("Some values look zeroed: see the findings.")
                            : hasGaps  ? tr("No fault was found, but some values could not be checked.")
                                       : tr("No fault was found.");
    m_verdict->showMessage(hasErrors             ? Tone::Error
                           : hasZeros || hasGaps ? Tone::Warning
                                                 : Tone::Info,
                           verdict + ' ' + session::toQt(diagnosis::describeCoverage(*scan.data)));
}

} // namespace h5loupe::gui
