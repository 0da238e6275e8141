#include "gui/scan_status.h"

#include "gui/widgets/labels.h"
#include "model/session/display.h"

#include <QHBoxLayout>
#include <QProgressBar>
#include <QPushButton>

namespace h5loupe::gui
{

using ScanState = session::Document::ScanState;

ScanStatus::ScanStatus(QWidget* parent)
    : QWidget(parent),
      m_summary(noteLabel()),
      m_activity(noteLabel()),
      m_progress(new QProgressBar),
      m_button(new QPushButton(tr("Cancel")))
{
    m_summary->setWordWrap(false);
    m_activity->setWordWrap(false);
    m_progress->setAccessibleName(tr("Progress of the scan"));
    m_progress->setFixedSize(160, fontMetrics().height() + 2);
    m_button->setFixedHeight(fontMetrics().height() + 6);
    setFixedHeight(m_button->height());
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(6, 0, 2, 0);
    row->addWidget(m_summary, 1);
    row->addWidget(m_activity);
    row->addWidget(m_progress);
    row->addWidget(m_button);
    connect(m_button, &QPushButton::clicked, this, [this] {
        if (m_document->isVerifying())
            m_document->cancelVerifying();
        else if (m_document->scanState() == ScanState::Running)
            m_document->cancelScan();
        else
            m_document->startScan();
    });
    refresh();
}

void ScanStatus::showDocument(session::Document* document)
{
    if (m_document != nullptr)
        m_document->disconnect(this);
    m_document = document;
    if (document != nullptr) {
        connect(document, &session::Document::scanProgressed, this, &ScanStatus::refresh);
        connect(document, &session::Document::verifyingProgressed, this, &ScanStatus::refresh);
        connect(document, &session::Document::trafficChanged, this, &ScanStatus::refresh);
        connect(document, &session::Document::reloaded, this, &ScanStatus::refresh);
    }
    refresh();
}

void ScanStatus::refresh()
{
    QStringList summary;
    bool isScanning = false;
    const bool isVerifying = m_document != nullptr && m_document->isVerifying();
    const bool isCancelled = m_document != nullptr && !isVerifying && m_document->scanState() == ScanState::Cancelled;
    if (m_document != nullptr) {
        const format::File& file = *m_document->file();
        const session::ScanPointer& scan = m_document->scan();
        summary << session::bytesText(file.fileBytes()) << tr("superblock %1").arg(file.superblock().version);
        if (scan != nullptr)
            summary << session::countOfText(scan->objects.size(), "object");
        if (const source::Traffic& traffic = m_document->traffic(); file.isRemote())
            summary << tr("%1, %2 fetched")
                           .arg(session::countOfText(traffic.requests, "request"), session::bytesText(traffic.bytes));
        // The brief scans that follow a growing file would only flicker.
        const double fraction = m_document->scanProgress().fraction;
        isScanning =
            isVerifying || (m_document->scanState() == ScanState::Running && (scan == nullptr || fraction > 0));
        m_progress->setValue(qRound(100 * (isVerifying ? m_document->dataProgress().fraction() : fraction)));
    }
    m_summary->setText(summary.join("   ·   "));
    m_activity->setText(isVerifying   ? tr("Verifying")
                        : isScanning  ? tr("Scanning")
                        : isCancelled ? tr("Scan cancelled")
                                      : QString());
    m_progress->setVisible(isScanning);
    const bool isOnOffer = m_document != nullptr && !isVerifying && m_document->scanState() == ScanState::NotAskedFor;
    m_button->setText(isOnOffer ? tr("Scan") : isCancelled ? tr("Scan Again") : tr("Cancel"));
    m_button->setVisible(isScanning || isCancelled || isOnOffer);
}

} // namespace h5loupe::gui
