#include "gui/cure/rescue_dialog.h"

#include "gui/cure/rescue_outline.h"
#include "gui/widgets/banner.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/labels.h"
#include "model/rescue/wishes.h"
#include "model/session/display.h"
#include "model/source/url.h"

#include <QFileDialog>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

namespace h5loupe::gui
{

namespace
{

QString summaryWithNotes(const rescue::Report& report)
{
    QStringList sentences{session::toQt(summaryOf(report))};
    for (const std::string& note : report.notes)
        sentences << session::toQt(note);
    return sentences.join(' ');
}

} // namespace

RescueDialog::RescueDialog(const std::filesystem::path& file, QWidget* parent)
    : CopyDialog(
          tr("Rescue %1").arg(session::nameText(std::filesystem::path(source::shownName(file)).filename().string())),
          diagnosis::rescueOf(file).copy, parent),
      m_file(file),
      m_summary(new Banner),
      m_outline(new RescueOutline(&m_search)),
      m_like(new QLineEdit),
      m_type(new QLineEdit),
      m_chunk(new QLineEdit)
{
    resize(1000, 620);
    markAsInput(this, session::fromPath(file));
    choices().addWidget(m_summary);
    choices().addWidget(m_outline, 1);
    choices().addLayout(makeWishes());

    connect(&m_search, &session::RescueSearch::progressed, this, [this](double fraction) {
        m_summary->showMessage(Tone::Info, tr("Searching the file: %1%").arg(qRound(100 * fraction)));
    });
    connect(&m_search, &session::RescueSearch::failed, this, [this](const QString& reason) {
        m_summary->showMessage(Tone::Error, reason);
        m_outline->showReport(nullptr);
    });
    connect(&m_search, &session::RescueSearch::succeeded, this,
            [this](const session::RescueReportPointer& report, const session::FindsPointer& finds) {
                m_summary->showMessage(report->isComplete() ? Tone::Good : Tone::Warning, summaryWithNotes(*report));
                m_outline->showReport(report);
                emit found(finds);
            });
    search();
}

QLayout* RescueDialog::makeWishes()
{
    auto* row = new QHBoxLayout;
    const auto add = [&](const QString& label, QLineEdit* edit, const QString& name, const QString& hint, int stretch) {
        auto* caption = new QLabel(label);
        caption->setBuddy(edit);
        edit->setAccessibleName(name);
        edit->setPlaceholderText(hint);
        row->addWidget(caption);
        row->addWidget(edit, stretch);
        connect(edit, &QLineEdit::editingFinished, this, &RescueDialog::search);
        connect(edit, &QLineEdit::textChanged, this, &RescueDialog::showRequest);
    };
    add(tr("Look for chunks &like those in:"), m_like, tr("Like file"), tr("a finished file of the same program"), 3);
    auto* choose = new QPushButton(tr("Choose…"));
    choose->setAutoDefault(false);
    choose->setAccessibleName(tr("Choose a like file"));
    row->addWidget(choose);
    add(tr("or of &type:"), m_type, tr("Type of the chunks"), "uint16", 1);
    add(tr("and s&hape:"), m_chunk, tr("Shape of the chunks"), "1x512x512", 1);
    connect(choose, &QPushButton::clicked, this, [this] {
        const QString path = QFileDialog::getOpenFileName(
            this, tr("A Finished File of the Same Program"),
            session::fromPath(diagnosis::rescueOf(m_file).copy.parent_path()), hdf5FileFilter());
        if (!path.isEmpty()) {
            m_like->setText(path);
            search();
        }
    });
    return row;
}

void RescueDialog::keyPressEvent(QKeyEvent* event)
{
    // Enter in one of the wishes searches again, and must not also save.
    const bool isWishing = m_like->hasFocus() || m_type->hasFocus() || m_chunk->hasFocus();
    if (!isWishing || !isAnyOf(event->key(), Qt::Key_Return, Qt::Key_Enter))
        CopyDialog::keyPressEvent(event);
}

Result<diagnosis::Rescue> RescueDialog::wishes() const
{
    return rescue::withStatedChunks({m_file, {}, session::toPath(m_like->text())},
                                    m_type->text().trimmed().toStdString(), m_chunk->text().trimmed().toStdString());
}

Result<protocol::CureRequest> RescueDialog::request(const std::filesystem::path& copy) const
{
    return wishes().map([&](diagnosis::Rescue rescue) {
        rescue.copy = copy;
        return protocol::CureRequest{rescue};
    });
}

void RescueDialog::search()
{
    showRequest();
    const QStringList typed{m_like->text(), m_type->text(), m_chunk->text()};
    const auto rescue = wishes();
    if (!rescue || std::exchange(m_searchedWith, typed) == typed)
        return;
    m_summary->showMessage(Tone::Info, tr("Searching the file"));
    m_outline->showReport(nullptr, tr("Nothing is written until you save the copy."));
    m_search.start(*rescue);
}

void RescueDialog::showReport(const copy::Report& report)
{
    const session::RescueReportPointer rescued = session::shareLarge(*report.rescued);
    showVerdict(rescued->isComplete(), summaryWithNotes(*rescued));
    QStringList notes{session::toQt(report.proof)};
    for (const std::string& note : report.notes)
        notes << session::toQt(note);
    auto* save = new QPushButton(tr("Save the &Report…"));
    save->setAutoDefault(false);
    connect(save, &QPushButton::clicked, this, [this, rescued] {
        saveAs(this, tr("Save the Report"),
               session::fromPath((source::isUrl(m_file) ? source::fileNameInUrl(m_file) : m_file).stem()) +
                   "-rescue.txt",
               tr("Text (*.txt)"), reportText(*rescued));
    });
    auto* row = new QHBoxLayout;
    row->addWidget(noteLabel(notes.join(' ')), 1);
    row->addWidget(save);
    outcome().addWidget(m_outline, 1);
    outcome().addLayout(row);
    m_outline->showReport(rescued);
}

} // namespace h5loupe::gui
