#include "gui/retry/watch_settings_bar.h"

#include "gui/retry/dataset_dialog.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/items/monitor_tables.h"

#include <QHBoxLayout>
#include <QPushButton>
#include <QSpinBox>

namespace h5loupe::gui
{

WatchSettingsBar::WatchSettingsBar(session::Document* document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_datasets(new QPushButton(this)),
      m_interval(new QSpinBox(this)),
      m_attempts(new QSpinBox(this)),
      m_stall(noteLabel())
{
    m_datasets->setObjectName("chooseDatasets");
    m_datasets->setToolTip(tr("Choose the datasets that each poll reads"));
    m_interval->setObjectName("interval");
    m_interval->setRange(0, static_cast<int>(monitor::longestInterval.count()));
    m_interval->setMaximumWidth(fontMetrics().horizontalAdvance(tr("10000 ms")) + 26);
    m_interval->setSuffix(tr(" ms"));
    m_interval->setToolTip(tr("From one poll to the next. Tears are brief, so a short interval catches more."));
    m_attempts->setObjectName("attempts");
    m_attempts->setRange(1, monitor::mostAttempts);
    m_attempts->setToolTip(
        tr("How often libhdf5 reads a bad block before it gives up. Each attempt doubles its pause."));
    m_stall->setObjectName("longestStall");
    m_stall->setWordWrap(false);
    m_stall->setMinimumWidth(1);

    QHBoxLayout* row = tightRow(this);
    row->addWidget(m_datasets);
    for (const auto& [name, box] : {std::pair(tr("Interval"), m_interval), {tr("Attempts"), m_attempts}}) {
        auto* label = new QLabel(name);
        label->setBuddy(box);
        box->setAccessibleName(name);
        box->setKeyboardTracking(false);
        row->addWidget(label);
        row->addWidget(box);
        connect(box, &QSpinBox::valueChanged, this, &WatchSettingsBar::takeNumbers);
    }
    row->addWidget(m_stall, 1);
    connect(m_datasets, &QPushButton::clicked, this, &WatchSettingsBar::chooseDatasets);
}

void WatchSettingsBar::display(const monitor::WatchSettings& settings)
{
    // Setting a box again would wipe out what is being typed in it.
    if (std::exchange(m_settings, settings) == settings)
        return;
    const QSignalBlocker quietInterval(m_interval);
    const QSignalBlocker quietAttempts(m_attempts);
    m_interval->setValue(static_cast<int>(settings.interval.count()));
    m_attempts->setValue(static_cast<int>(settings.attempts));
    m_stall->setText(tr("stalls up to %1").arg(items::durationText(monitor::longestStall(settings.attempts))));
    m_datasets->setText(settings.datasets.empty() ? tr("Datasets: extensible…")
                                                  : tr("Datasets: %1 chosen…").arg(settings.datasets.size()));
}

void WatchSettingsBar::chooseDatasets()
{
    auto* dialog =
        new DatasetDialog(m_document != nullptr ? m_document->scan().get() : nullptr, m_settings->datasets, this);
    connect(dialog, &QDialog::accepted, this,
            [this, dialog] { emit edited({dialog->chosen(), m_settings->interval, m_settings->attempts}); });
    openOnce(dialog);
}

void WatchSettingsBar::takeNumbers()
{
    emit edited({m_settings->datasets, std::chrono::milliseconds(m_interval->value()),
                 static_cast<unsigned>(m_attempts->value())});
}

} // namespace h5loupe::gui
