#include "gui/cure/copy_dialog.h"

#include "gui/widgets/banner.h"
#include "gui/widgets/clipboard.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/diagnosis/shell_line.h"
#include "model/items/cure_tables.h"
#include "model/session/display.h"

#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QStackedWidget>

namespace h5loupe::gui
{

CopyDialog::CopyDialog(const QString& title, const std::filesystem::path& suggestedCopy, QWidget* parent)
    : QDialog(parent),
      m_pages(new QStackedWidget),
      m_choices(new QVBoxLayout),
      m_outcome(new QVBoxLayout),
      m_path(new QLineEdit),
      m_command(new QLineEdit),
      m_problem(new Banner),
      m_verdict(new Banner),
      m_notes(plainLabel()),
      m_figures(new DataTable(tr("Before and after"))),
      m_progress(new QProgressBar),
      m_save(new QPushButton(tr("&Save the Copy"))),
      m_open(new QPushButton(tr("&Open the Copy"))),
      m_close(new QPushButton)
{
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    resize(760, 440);
    m_pages->addWidget(makeChoicePage(suggestedCopy));
    m_pages->addWidget(makeReportPage());
    m_progress->setAccessibleName(tr("Progress of the copy"));
    auto* buttons = new QDialogButtonBox;
    buttons->addButton(m_save, QDialogButtonBox::ActionRole);
    buttons->addButton(m_open, QDialogButtonBox::ActionRole);
    buttons->addButton(m_close, QDialogButtonBox::RejectRole);
    auto* bottom = new QHBoxLayout;
    bottom->addWidget(m_progress, 1);
    bottom->addWidget(buttons);
    auto* column = new QVBoxLayout(this);
    column->addWidget(m_pages, 1);
    column->addWidget(m_problem);
    column->addLayout(bottom);
    m_save->setDefault(true);
    m_open->hide();
    showRunning(false);

    connect(buttons, &QDialogButtonBox::rejected, this, &CopyDialog::reject);
    connect(m_save, &QPushButton::clicked, this, &CopyDialog::start);
    connect(m_open, &QPushButton::clicked, this, [this] {
        emit openRequested(m_path->text());
        accept();
    });
    connect(&m_job, &session::CureJob::progressed, this, [this](const copy::Progress& progress) {
        m_progress->setFormat(session::toQt(nameIn(copy::stageNames, progress.stage)) + ": %p%");
        m_progress->setValue(qRound(100 * progress.fraction));
    });
    connect(&m_job, &session::CureJob::saving, this, [this] {
        m_progress->setFormat(tr("Waiting for the disk"));
        m_close->setEnabled(false);
    });
    connect(&m_job, &session::CureJob::succeeded, this, &CopyDialog::finish);
    connect(&m_job, &session::CureJob::failed, this, [this](const QString& reason) {
        showRunning(false);
        m_problem->showMessage(Tone::Error, reason);
    });
}

QWidget* CopyDialog::makeChoicePage(const std::filesystem::path& suggestedCopy)
{
    m_path->setText(QFileInfo(session::fromPath(suggestedCopy)).absoluteFilePath());
    m_path->setAccessibleName(tr("Save as"));
    m_command->setAccessibleName(tr("Command"));
    m_command->setMaxLength(std::numeric_limits<int>::max());
    m_command->setReadOnly(true);
    m_command->setFont(fixedFont());
    auto* form = new QFormLayout;
    const auto addRow = [&](const QString& label, QLineEdit* edit, const QString& buttonText,
                            const std::function<void()>& act) {
        auto* button = new QPushButton(buttonText);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, act);
        auto* row = new QHBoxLayout;
        row->addWidget(edit, 1);
        row->addWidget(button);
        form->addRow(label, row);
    };
    addRow(tr("Save as:"), m_path, tr("Choose…"), [this] {
        const QString path = askForSavePath(this, windowTitle(), m_path->text(), hdf5FileFilter());
        if (!path.isEmpty())
            m_path->setText(path);
    });
    addRow(tr("Command:"), m_command, tr("Copy"), [this] { copyToClipboard(m_command->text()); });
    connect(m_path, &QLineEdit::textChanged, this, &CopyDialog::showRequest);
    auto* page = new QWidget;
    QVBoxLayout* column = tightColumn(page);
    column->setSpacing(8);
    column->addLayout(m_choices, 1);
    column->addLayout(form);
    return page;
}

QWidget* CopyDialog::makeReportPage()
{
    auto* page = new QWidget;
    QVBoxLayout* column = tightColumn(page);
    column->setSpacing(8);
    column->addWidget(m_verdict);
    column->addWidget(m_notes);
    column->addWidget(m_figures);
    column->addLayout(m_outcome, 1);
    m_figures->setWideColumn(2);
    m_notes->hide();
    m_figures->hide();
    return page;
}

void CopyDialog::showRequest()
{
    const auto wanted = request(session::toPath(m_path->text()));
    m_problem->showMessage(Tone::Warning, wanted ? QString() : session::nameText(wanted.error().message));
    m_command->setText(wanted ? session::toQt(*shellLineOf(remedyOf(wanted->action))) : QString());
    m_command->setCursorPosition(0);
    m_save->setEnabled(wanted && !m_path->text().isEmpty() && !m_job.isRunning());
}

void CopyDialog::start()
{
    m_problem->clear();
    m_progress->setFormat(tr("Starting"));
    m_progress->setValue(0);
    m_job.start(*request(session::toPath(m_path->text())));
    showRunning(true);
}

void CopyDialog::showRunning(bool isRunning)
{
    m_pages->setEnabled(!isRunning);
    m_progress->setVisible(isRunning);
    m_save->setEnabled(!isRunning);
    m_close->setText(isRunning ? tr("Cancel") : tr("Close"));
    m_close->setEnabled(true);
}

void CopyDialog::reject()
{
    if (!m_job.isRunning())
        return QDialog::reject();
    if (!m_close->isEnabled())
        return;
    m_job.cancel();
    showRunning(false);
    m_problem->showMessage(Tone::Info, tr("Cancelled. No file was left behind."));
}

void CopyDialog::finish(const copy::Report& report)
{
    showRunning(false);
    showReport(report);
    m_pages->setCurrentIndex(1);
    m_save->hide();
    m_open->show();
    m_open->setDefault(true);
    m_open->setFocus();
}

void CopyDialog::showReport(const copy::Report& report)
{
    showVerdict(true, session::toQt(report.proof));
    QStringList notes;
    for (const std::string& note : report.notes)
        notes << session::toQt(note);
    m_notes->setText(notes.join('\n'));
    m_notes->setVisible(!notes.isEmpty());
    m_figures->show();
    m_figures->setTable(items::figureTable(report));
    m_figures->setMinimumHeight(m_figures->horizontalHeader()->sizeHint().height() +
                                m_figures->verticalHeader()->length() + 4);
}

void CopyDialog::showVerdict(bool isWhole, const QString& text)
{
    m_verdict->showMessage(
        isWhole ? Tone::Good : Tone::Warning,
        tr("Saved %1. %2").arg(session::nameText(QFileInfo(m_path->text()).fileName().toStdString()), text));
}

} // namespace h5loupe::gui
