#include "gui/cache/cache_page.h"

#include "gui/cache/export_dialog.h"
#include "gui/cache/run_views.h"
#include "gui/cache/settings_dialog.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/labels.h"
#include "model/base/object_path.h"
#include "model/cache/presets.h"
#include "model/cache/value_text.h"
#include "model/session/display.h"
#include "model/session/document.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSpinBox>
#include <QVBoxLayout>

namespace h5loupe::gui
{
namespace
{

void addLabelled(QBoxLayout* row, const QString& text, QWidget* control, int stretch = 0)
{
    auto* label = new QLabel(text);
    label->setBuddy(control);
    row->addWidget(label);
    row->addWidget(control, stretch);
}

/// One pass is enough, as a parent comes before its children.
bool isChunkedDataset(const scan::Scan& scan, const std::string& path)
{
    const std::vector<std::string> names = namesInPath(path);
    auto name = names.begin();
    scan::ObjectIndex reached = scan::ObjectIndex::Root;
    for (std::size_t row = 0; row < scan.objects.size() && name != names.end(); ++row) {
        if (const scan::ObjectRow& object = scan.objects[row];
            object.parent == reached && scan.nameOf(object) == *name) {
            reached = static_cast<scan::ObjectIndex>(row);
            ++name;
        }
    }
    return !names.empty() && name == names.end() && scan.at(reached).layout == format::LayoutClass::Chunked;
}

void chooseWorkload(QComboBox& kinds, cache::WorkloadKind kind)
{
    kinds.setCurrentIndex(kinds.findData(QVariant::fromValue(kind)));
}

} // namespace

CachePage::CachePage(session::Document* document, QWidget* parent)
    : QWidget(parent),
      m_document(document),
      m_settings(document),
      m_lab(document),
      m_kind(new QComboBox),
      m_path(new QLineEdit("/")),
      m_seconds(new QSpinBox),
      m_presets(new QComboBox),
      m_purpose(noteLabel()),
      m_progress(new QProgressBar),
      m_message(new Banner),
      m_useRecommended(m_message->addButton(tr("&Use and Export…")))
{
    setObjectName("cachePage");
    m_message->setObjectName("cacheMessage");
    m_useRecommended->setObjectName("cacheUseRecommended");
    auto* views = new CacheRunViews(&m_lab);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 8, 8, 4);
    column->addLayout(makeWorkloadRow());
    column->addLayout(makeSettingsRow());
    column->addWidget(m_message);
    column->addWidget(views, 1);
    setFocusProxy(m_kind);

    connect(m_useRecommended, &QPushButton::clicked, this, [this] {
        m_settings.setConfig(m_recommended);
        exportSettings();
    });
    connect(views, &CacheRunViews::settingsChosen, &m_settings, &session::CacheSettings::setConfig);
    connect(&m_settings, &session::CacheSettings::changed, this, &CachePage::showSettings);
    connect(&m_settings, &session::CacheSettings::applyFailed, this, [this](const QString& cause) {
        say(Tone::Error, tr("The settings are kept, but could not be applied. %1").arg(cause));
    });
    connect(&m_lab, &session::CacheLab::busyChanged, this, &CachePage::showBusy);
    connect(&m_lab, &session::CacheLab::runFinished, this, &CachePage::showRun);
    connect(&m_lab, &session::CacheLab::tuningFinished, this, &CachePage::showVerdict);
    connect(&m_lab, &session::CacheLab::failed, this, [this](const QString& cause) { say(Tone::Error, cause); });
    connect(&m_lab, &session::CacheLab::progressed, this, [this](const QString& status, double fraction) {
        m_progress->setFormat(status);
        m_progress->setValue(qRound(fraction * m_progress->maximum()));
    });
    showSettings();
    showBusy();
    say(Tone::Info, tr("Run measures the chosen settings on this file with the real libhdf5, and Tune looks for faster "
                       "ones. Settings are never saved in a file: export them as code for your own program."));
}

QLayout* CachePage::makeWorkloadRow()
{
    m_kind->setObjectName("cacheWorkload");
    m_kind->addItem(tr("walk: all objects and attributes"), QVariant::fromValue(cache::WorkloadKind::Walk));
    m_kind->addItem(tr("lookup: objects by name"), QVariant::fromValue(cache::WorkloadKind::Lookup));
    m_kind->addItem(tr("chunks: random chunk reads"), QVariant::fromValue(cache::WorkloadKind::Chunks));
    chooseWorkload(*m_kind, cache::WorkloadKind::Lookup);
    m_path->setMaxLength(std::numeric_limits<int>::max());
    m_path->setObjectName("cachePath");
    m_path->setAccessibleName(tr("The group or dataset that the workload is limited to"));
    m_path->setToolTip(m_path->accessibleName());
    m_path->setPlaceholderText("/");
    m_seconds->setObjectName("cacheSeconds");
    m_seconds->setAccessibleName(tr("Time budget"));
    m_seconds->setToolTip(tr("The time budget of a run, or of a whole tuning"));
    m_seconds->setRange(1, static_cast<int>(cache::longestBudgetSeconds));
    m_seconds->setValue(10);
    m_seconds->setSuffix(tr(" s"));

    m_run = addCommand("cacheRun", tr("&Run the Workload"), tr("&Run"), tr("F9"), [this] {
        emit showRequested();
        say(Tone::Info, tr("Running the workload in a fresh process…"));
        m_lab.run(workload(), m_seconds->value(), m_settings.config());
    });
    m_tune = addCommand("cacheTune", tr("&Tune"), tr("&Tune"), tr("Shift+F9"), [this] {
        emit showRequested();
        say(Tone::Info, tr("Trying sizes and resizing policies, and repeating the best to judge the noise…"));
        m_lab.tune(workload(), m_seconds->value());
    });
    m_stop = addCommand("cacheStop", tr("St&op"), tr("St&op"), tr("Ctrl+F9"), [this] {
        m_lab.stop();
        say(Tone::Info, tr("Stopped. The finished runs are kept."));
    });
    connect(m_path, &QLineEdit::returnPressed, m_run, &QPushButton::click);

    auto* row = new QHBoxLayout;
    addLabelled(row, tr("&Workload"), m_kind);
    addLabelled(row, tr("&in"), m_path, 1);
    addLabelled(row, tr("u&p to"), m_seconds);
    for (QPushButton* button : {m_run, m_tune, m_stop})
        row->addWidget(button);
    return row;
}

QLayout* CachePage::makeSettingsRow()
{
    m_presets->setObjectName("cachePresets");
    m_presets->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    for (const cache::Preset& preset : cache::presets()) {
        m_presets->addItem(session::toQt(preset.title));
        m_presets->setItemData(m_presets->count() - 1, session::toQt(preset.purpose), Qt::ToolTipRole);
    }
    connect(m_presets, &QComboBox::activated, this, [this](int index) {
        if (index < std::ssize(cache::presets()))
            m_settings.setConfig(cache::presets()[index].config);
    });
    m_purpose->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_purpose->setWordWrap(false);
    m_progress->setAccessibleName(tr("Progress"));

    auto* row = new QHBoxLayout;
    addLabelled(row, tr("&Settings"), m_presets);
    row->addWidget(m_purpose, 1);
    row->addWidget(m_progress, 1);
    row->addWidget(addCommand("cacheEdit", tr("&Settings…"), tr("E&dit…"), tr("Ctrl+K"), [this] { editSettings(); }));
    row->addWidget(addCommand("cacheExport", tr("E&xport as Code…"), tr("E&xport…"), tr("Ctrl+Shift+K"),
                              [this] { exportSettings(); }));
    return row;
}

/// A button and a menu entry that do the same. The entry is a child of the button, to be enabled with it.
QPushButton* CachePage::addCommand(const QString& name, const QString& menuText, const QString& buttonText,
                                   const QString& shortcut, const std::function<void()>& command)
{
    auto* button = new QPushButton(buttonText);
    auto* action = new QAction(menuText, button);
    button->setObjectName(name);
    action->setShortcut(shortcut);
    button->setToolTip(
        QString("%1 (%2)").arg(action->iconText(), action->shortcut().toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, command);
    connect(action, &QAction::enabledChanged, button, &QPushButton::setEnabled);
    connect(button, &QPushButton::clicked, action, &QAction::trigger);
    addAction(action);
    return button;
}

cache::Workload CachePage::workload() const
{
    const QString text = m_path->text();
    const std::string path = text == session::nameText(m_focusedPath) ? m_focusedPath : text.toStdString();
    return {m_kind->currentData().value<cache::WorkloadKind>(), path.empty() ? "/" : path};
}

void CachePage::focusOnObject(const std::string& path)
{
    m_focusedPath = path;
    m_path->setText(session::nameText(path));
    const bool readsChunks = m_document->scan() && isChunkedDataset(*m_document->scan(), path);
    chooseWorkload(*m_kind, readsChunks ? cache::WorkloadKind::Chunks : cache::WorkloadKind::Lookup);
    if (m_lab.isBusy())
        return;
    say(Tone::Info, tr("Press Tune to look for settings that make this workload faster."));
    m_tune->setFocus();
}

void CachePage::editSettings()
{
    auto* dialog = new CacheSettingsDialog(&m_settings, this);
    connect(dialog, &CacheSettingsDialog::runRequested, this, &CachePage::programRunRequested);
    const auto showMetadata = [this, dialog] {
        const session::ScanPointer& scan = m_document->scan();
        dialog->setMetadataBytes(scan != nullptr ? std::optional(scan->space.metadataBytes) : std::nullopt);
    };
    showMetadata();
    connect(m_document, &session::Document::scanChanged, dialog, showMetadata);
    openOnce(dialog);
}

void CachePage::exportSettings()
{
    openOnce(new CacheExportDialog(m_settings.config(), this));
}

void CachePage::showSettings()
{
    const cache::Config& config = m_settings.config();
    const std::vector<cache::Preset>& presets = cache::presets();
    const auto preset = std::ranges::find(presets, config, &cache::Preset::config);
    m_presets->removeItem(static_cast<int>(presets.size()));
    QStringList changes;
    if (preset == presets.end()) {
        m_presets->addItem(session::toQt(cache::shortName(config)));
        for (const cache::Field* field : cache::differences(config, {}))
            changes +=
                session::toQt(field->name) + ' ' + session::nameText(cache::valueText(*field, field->valueIn(config)));
    }
    m_presets->setCurrentIndex(static_cast<int>(preset - presets.begin()));
    m_purpose->setText(preset == presets.end() ? changes.join(", ") : session::toQt(preset->purpose));
    m_purpose->setToolTip(plainToolTip(m_purpose->text()));
}

void CachePage::showBusy()
{
    const bool isBusy = m_lab.isBusy();
    const auto enable = [](const QPushButton* button, bool isOn) { button->findChild<QAction*>()->setEnabled(isOn); };
    const bool hadKeyboard = m_run->hasFocus() || m_tune->hasFocus() || m_stop->hasFocus();
    enable(m_run, !isBusy);
    enable(m_tune, !isBusy);
    enable(m_stop, isBusy);
    if (hadKeyboard)
        (isBusy ? m_stop : m_run)->setFocus();
    m_progress->reset();
    m_progress->setVisible(isBusy);
    m_purpose->setVisible(!isBusy);
}

void CachePage::showRun(const session::LabRun& run)
{
    const cache::Trial& trial = run.run.typical();
    QString text =
        tr("Run %1 took %2 an operation, read %3 and peaked at %4 of memory. %5")
            .arg(QString::number(run.number), session::toQt(cache::formatDuration(trial.secondsPerOperation())),
                 session::bytesText(trial.bytesRead), session::bytesText(trial.peakMemoryBytes),
                 session::nameText(cache::caveatsOf(trial)));
    if (run.run.config.opensTraceFile)
        text += ' ' + tr("Its trace is in %1.").arg(session::nameText(run.run.config.traceFileName));
    say(trial.failedOperations > 0 ? Tone::Warning : Tone::Info, text);
}

void CachePage::showVerdict(const session::LabRun& chosen, const cache::Verdict& verdict)
{
    m_recommended = chosen.run.config;
    QString text = session::toQt(verdict.explanation);
    const bool hasFailures = chosen.run.typical().failedOperations > 0;
    if (hasFailures)
        text += ' ' + session::nameText(cache::caveatsOf(chosen.run.typical()));
    if (!verdict.ceilingAdvice.empty())
        text += '\n' + session::toQt(verdict.ceilingAdvice);
    say(verdict.ceilingAdvice.empty() && !hasFailures ? Tone::Good : Tone::Warning, text);
    m_useRecommended->setVisible(!verdict.keepsDefault());
    if (m_run->hasFocus() && !verdict.keepsDefault())
        m_useRecommended->setFocus();
}

void CachePage::say(Tone tone, const QString& text)
{
    m_useRecommended->hide();
    m_message->showMessage(tone, text.trimmed());
}

} // namespace h5loupe::gui
