#include "gui/retry/recovery_banner.h"

#include "gui/widgets/dialogs.h"
#include "model/monitor/recording_file.h"
#include "model/session/display.h"
#include "model/system/input_file.h"

#include <QDateTime>
#include <QFileInfo>
#include <QLocale>
#include <QPushButton>

namespace h5loupe::gui
{

RecoveryBanner::RecoveryBanner(QWidget* parent) : Banner(parent)
{
    connect(addButton(tr("Show Recording")), &QPushButton::clicked, this,
            [this] { emit openRequested(m_backup->path()); });
    connect(addButton(tr("Save As…")), &QPushButton::clicked, this, &RecoveryBanner::save);
    connect(addButton(tr("Discard")), &QPushButton::clicked, this, &RecoveryBanner::discard);
    offerNext();
}

void RecoveryBanner::offerNext()
{
    m_backup = session::RecordingBackup::claimAbandoned();
    markAsInput(this, m_backup != nullptr ? m_backup->path() : QString());
    if (m_backup == nullptr) {
        clear();
        return;
    }
    const QString time = QLocale().toString(QFileInfo(m_backup->path()).lastModified(), QLocale::ShortFormat);
    showMessage(Tone::Info, tr("h5loupe was ended during a watch. What it had recorded by %1 was kept.").arg(time));
}

void RecoveryBanner::save()
{
    const QString title = tr("Save Recording");
    const auto content = system::readWholeFile(session::toPath(m_backup->path()), monitor::largestRecordingFile);
    if (!content)
        showError(window(), title, session::nameText(content.error().message));
    else if (saveAs(window(), title, "recording.json", tr("Recordings (*.json);;All files (*)"), *content))
        discard();
}

void RecoveryBanner::discard()
{
    m_backup->discard();
    offerNext();
}

} // namespace h5loupe::gui
