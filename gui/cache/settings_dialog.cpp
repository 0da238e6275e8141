#include "gui/cache/settings_dialog.h"

#include "gui/cache/export_dialog.h"
#include "gui/cache/settings_bands.h"
#include "gui/cache/settings_form.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/labels.h"
#include "model/cache/profile.h"
#include "model/session/display.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QListWidget>
#include <QPushButton>
#include <QScreen>
#include <QScrollArea>
#include <QVBoxLayout>

namespace h5loupe::gui
{

CacheSettingsDialog::CacheSettingsDialog(session::CacheSettings* settings, QWidget* parent)
    : CacheSettingsDialog(settings, settings->config(), parent)
{
    connect(settings, &session::CacheSettings::applied, this, &CacheSettingsDialog::showReadBack);
    connect(settings, &session::CacheSettings::applyFailed, this,
            [this](const QString& cause) { m_message->showMessage(Tone::Error, cause); });
    m_model->setRunningTrace(settings->runningTrace());
}

CacheSettingsDialog::CacheSettingsDialog(const cache::Config& config, QWidget* parent)
    : CacheSettingsDialog(nullptr, config, parent)
{
}

CacheSettingsDialog::CacheSettingsDialog(QWidget* parent) : CacheSettingsDialog(nullptr, {}, parent)
{
    m_run->hide();
    m_export->setDefault(true);
    findChild<QPushButton*>("cancel")->setText(tr("Close"));
    findChild<QWidget*>("max_size")->setFocus();
}

CacheSettingsDialog::CacheSettingsDialog(session::CacheSettings* settings, const cache::Config& config, QWidget* parent)
    : QDialog(parent),
      m_settings(settings),
      m_model(new items::CacheFormModel(this)),
      m_sizes(new BandChart),
      m_hitRates(new BandChart),
      m_message(new Banner),
      m_problems(new QListWidget)
{
    setObjectName("cacheSettingsDialog");
    setWindowTitle(tr("Cache Settings"));
    m_message->setObjectName("cacheSettingsMessage");

    auto* form = new CacheSettingsForm(m_model);
    auto* scroller = new QScrollArea;
    scroller->setWidget(form);
    scroller->setWidgetResizable(true);
    scroller->setFrameShape(QFrame::NoFrame);
    scroller->setFocusPolicy(Qt::NoFocus);
    QLabel* help = noteLabel();

    m_problems->setObjectName("cacheProblems");
    m_problems->setAccessibleName(tr("Settings to correct"));
    m_problems->setIconSize({14, 14});
    auto* pictures = new QHBoxLayout;
    pictures->addWidget(m_sizes);
    pictures->addWidget(m_hitRates);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 6, 10, 6);
    column->setSpacing(4);
    column->addLayout(pictures);
    column->addWidget(scroller, 1);
    column->addWidget(help);
    column->addWidget(m_message);
    column->addWidget(m_problems);
    column->addWidget(makeButtons());

    const auto goToField = [form, scroller](const QListWidgetItem* problem) {
        // A profile's unknown key has no field.
        const cache::Field* field = cache::findField(problem->data(Qt::UserRole).toString().toStdString());
        if (field == nullptr)
            return;
        auto* editor = form->findChild<QWidget*>(session::toQt(field->name));
        editor->setFocus(Qt::ShortcutFocusReason);
        scroller->ensureWidgetVisible(editor);
    };
    connect(m_problems, &QListWidget::itemClicked, this, goToField);
    connect(m_problems, &QListWidget::itemActivated, this, goToField);
    connect(form, &CacheSettingsForm::fieldEntered, help, &QLabel::setText);
    connect(m_model, &items::CacheFormModel::dataChanged, this, &CacheSettingsDialog::showVerdict);
    m_model->setConfig(config);
    form->findChild<QWidget*>(m_settings != nullptr ? "max_size" : "rdcc_nbytes")->setFocus();
    const QSize wanted = form->sizeHint() + QSize(48, m_sizes->sizeHint().height() + 9 * fontMetrics().height());
    resize(wanted.boundedTo(screen()->availableSize() - QSize(16, 48)));
}

QDialogButtonBox* CacheSettingsDialog::makeButtons()
{
    using Box = QDialogButtonBox;
    auto* box = new Box(Box::Ok | Box::Apply | Box::Cancel | Box::RestoreDefaults);
    QPushButton* load = box->addButton(tr("&Load Profile…"), Box::ResetRole);
    QPushButton* save = box->addButton(tr("&Save Profile…"), Box::ResetRole);
    load->setObjectName("loadProfile");
    save->setObjectName("saveProfile");
    box->button(Box::Ok)->setObjectName("ok");
    box->button(Box::Apply)->setObjectName("apply");
    box->button(Box::Cancel)->setObjectName("cancel");
    box->button(Box::RestoreDefaults)->setObjectName("restoreDefaults");
    box->button(Box::Apply)->setText(tr("&Apply"));
    m_export = box->addButton(tr("&Export as Code…"), Box::ActionRole);
    m_export->setObjectName("exportSettings");
    m_run = box->addButton(tr("&Run with These Settings"), Box::ActionRole);
    m_run->setObjectName("runWithSettings");
    m_run->setToolTip(tr("Start your own program, unchanged, with these settings"));
    m_committingButtons = {box->button(Box::Ok), box->button(Box::Apply), save, m_export, m_run};
    if (m_settings == nullptr) {
        box->button(Box::Ok)->hide();
        box->button(Box::Apply)->hide();
        m_run->setDefault(true);
    }
    connect(m_export, &QPushButton::clicked, this,
            [this] { openOnce(new CacheExportDialog(*m_model->config(), this)); });
    connect(m_run, &QPushButton::clicked, this, [this] {
        const cache::Config config = *m_model->config();
        accept();
        emit runRequested(config);
    });

    const QString filter = tr("Cache profiles (*.json);;All files (*)");
    connect(box, &Box::accepted, this, &CacheSettingsDialog::accept);
    connect(box, &Box::rejected, this, &CacheSettingsDialog::reject);
    connect(box->button(Box::Apply), &QPushButton::clicked, this, &CacheSettingsDialog::apply);
    connect(box->button(Box::RestoreDefaults), &QPushButton::clicked, this, [this] { m_model->setConfig({}); });
    connect(load, &QPushButton::clicked, this, [this, filter] {
        if (const QString path = QFileDialog::getOpenFileName(this, tr("Load Profile"), {}, filter); !path.isEmpty())
            loadProfile(path);
    });
    connect(save, &QPushButton::clicked, this, [this, filter] {
        saveAs(this, tr("Save Profile"), m_profilePath, filter, cache::profileText(*m_model->config()));
    });
    return box;
}

void CacheSettingsDialog::loadProfile(const QString& path)
{
    const auto profile = cache::loadProfile(session::toPath(path));
    if (!profile) {
        m_problems->hide();
        m_message->showMessage(Tone::Error, session::nameText(profile.error().message));
    } else if (!profile->faults.empty()) {
        showRemarks(Tone::Error, profile->faults, tr("The profile was not loaded. "));
    } else {
        m_profilePath = path;
        setWindowTitle(tr("Cache Settings: %1").arg(session::nameText(session::toPath(path).filename().native())));
        m_model->setConfig(profile->config);
    }
}

void CacheSettingsDialog::setMetadataBytes(std::optional<std::uint64_t> bytes)
{
    m_metadataBytes = bytes;
    drawSettings();
}

void CacheSettingsDialog::accept()
{
    const auto config = m_model->config();
    if (!config)
        return;
    if (m_settings != nullptr && *config != m_settings->config())
        m_settings->apply(*config);
    QDialog::accept();
}

void CacheSettingsDialog::apply()
{
    m_message->showMessage(Tone::Info, tr("Applying…"));
    m_settings->apply(*m_model->config());
}

void CacheSettingsDialog::showVerdict()
{
    const bool isValid = m_model->errors().empty();
    for (QPushButton* button : std::as_const(m_committingButtons))
        button->setEnabled(isValid);
    drawSettings();
    if (!isValid)
        return showRemarks(Tone::Error, m_model->errors());
    if (!m_model->notes().empty())
        return showRemarks(Tone::Warning, m_model->notes());
    m_problems->hide();
    const QString next = m_settings != nullptr ? tr("try them with Apply, or export them as code.")
                                               : tr("save them as a profile, or export them as code.");
    m_message->showMessage(
        Tone::Info, tr("The settings are valid; • marks a change from the default. No HDF5 file stores them: ") + next);
}

void CacheSettingsDialog::showRemarks(Tone tone, const std::vector<cache::Remark>& remarks, const QString& lead)
{
    constexpr int mostRowsInSight = 4;
    m_problems->clear();
    m_problems->setVisible(remarks.size() > 1);
    if (remarks.size() == 1)
        return m_message->showMessage(tone, lead + session::toQt(remarks.front().message));
    const QString count =
        tone == Tone::Error ? tr("%1 settings must be corrected.") : tr("%1 settings have no effect.");
    m_message->showMessage(tone, lead + count.arg(remarks.size()));
    for (const cache::Remark& remark : remarks) {
        auto* item = new QListWidgetItem(toneIcon(tone), session::toQt(remark.message), m_problems);
        item->setData(Qt::UserRole, session::toQt(remark.field));
    }
    m_problems->setFixedHeight(std::min(m_problems->count(), mostRowsInSight) * m_problems->sizeHintForRow(0) +
                               2 * m_problems->frameWidth());
}

/// While a value is being typed, the last valid settings stay in sight, faded.
void CacheSettingsDialog::drawSettings()
{
    const std::optional<cache::Config> config = m_model->config();
    m_drawn = config.value_or(m_drawn);
    m_sizes->setBands(sizeBands(m_drawn, m_metadataBytes));
    m_hitRates->setBands(hitRateBands(m_drawn));
    m_sizes->setEnabled(config.has_value());
    m_hitRates->setEnabled(config.has_value());
}

void CacheSettingsDialog::showReadBack(const cache::ReadBack& readBack)
{
    m_model->setRunningTrace(m_settings->runningTrace());
    // The user may have typed on while the worker was busy.
    if (m_model->config() != m_settings->config())
        return;
    m_model->setReadBack(readBack.config);
    const cache::CacheState& state = readBack.state;
    m_message->showMessage(
        Tone::Good,
        tr("Applied. After listing the root group, the cache holds %1 of its %2 limit, with a hit rate of %3. "
           "libhdf5 reports the present limit as initial_size, and never reports set_initial_size, the "
           "trace fields or, in a serial build, the parallel ones.")
            .arg(session::bytesText(state.contentBytes), session::bytesText(state.limitBytes),
                 session::toQt(cache::formatHitRate(state.hitRate))));
}

} // namespace h5loupe::gui
