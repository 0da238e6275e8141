#include "gui/browser/findings_panel.h"

#include "gui/widgets/cell_delegate.h"
#include "gui/widgets/clipboard.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/dialogs.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/diagnosis/headline.h"
#include "model/diagnosis/shell_line.h"
#include "model/diagnosis/wording.h"
#include "model/items/file_facts.h"
#include "model/items/findings.h"
#include "model/items/html_report.h"
#include "model/session/display.h"

#include <QFileInfo>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace h5loupe::gui
{

FindingsPanel::FindingsPanel(session::Navigator* navigator, QWidget* parent)
    : DocumentPage(navigator, parent),
      m_fold(new QToolButton),
      m_note(noteLabel()),
      m_cure(new QPushButton),
      m_copyCommand(new QPushButton(tr("Copy Command"))),
      m_export(new QPushButton(tr("Export Report…"))),
      m_table(new DataTable(tr("Findings"))),
      m_details(new QPlainTextEdit),
      m_body(rememberedSplitter("findings", Qt::Horizontal, {m_table, m_details}, {52, 48}))
{
    auto* top = new QHBoxLayout;
    m_fold->setAccessibleName(tr("Show or fold away the findings"));
    m_fold->setToolTip(m_fold->accessibleName());
    m_fold->setAutoRaise(true);
    m_fold->setText(tr("Findings"));
    m_fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_fold->setArrowType(Qt::RightArrow);
    top->addWidget(m_fold);
    top->addSpacing(8);
    for (std::size_t severity = 0; severity < m_severities.size(); ++severity) {
        auto* button = m_severities.at(severity) = new QToolButton;
        button->setIcon(iconFor(items::iconOf(static_cast<diagnosis::Severity>(severity))));
        button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
        button->setToolTip(tr("Show or hide these findings"));
        button->setAutoRaise(true);
        button->setCheckable(true);
        button->setChecked(true);
        connect(button, &QToolButton::toggled, this, &FindingsPanel::fill);
        connect(button, &QToolButton::clicked, this, [this] { setFolded(false); });
        top->addWidget(button);
    }
    m_note->setWordWrap(false);
    m_note->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    top->addWidget(m_note, 1);
    top->addWidget(m_cure);
    top->addWidget(m_copyCommand);
    top->addWidget(m_export);
    QVBoxLayout* column = tightColumn(this);
    column->addLayout(top);
    column->addWidget(m_body, 1);

    m_table->setWideColumn(items::FindingName);
    m_table->setUncutColumn(items::FindingRemedy);
    m_table->enableSorting(-1);
    setFocusProxy(m_table);
    m_table->setEmptyText(tr("The buttons above hide every finding."));
    m_details->setReadOnly(true);
    m_details->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_details->setTabChangesFocus(true);
    m_details->setAccessibleName(tr("Details of the finding"));
    m_copyCommand->setToolTip(tr("Copy the remedy's shell command, which makes one new file"));

    connect(m_table, &DataTable::picked, this, [this, navigator](int row) {
        showDetails();
        navigator->go(*m_table->rows().destinationAt(row));
        if (navigator->current().page == session::Page::Cache)
            emit cacheLabRequested(navigator->current().path.value_or("/"));
    });
    connect(&m_table->rows(), &QAbstractItemModel::modelReset, this, &FindingsPanel::showDetails);
    connect(m_copyCommand, &QPushButton::clicked, this,
            [this] { copyToClipboard(session::toQt(*shellLineOf(shownFinding()->remedy))); });
    connect(m_cure, &QPushButton::clicked, this, &FindingsPanel::offerRemedy);
    connect(m_table, &DataTable::clicked, this, [this](const QModelIndex& cell) {
        if (cell.column() == items::FindingRemedy)
            offerRemedy();
    });
    connect(m_fold, &QToolButton::clicked, this, [this] { setFolded(m_body->isVisible()); });
    connect(m_export, &QPushButton::clicked, this, &FindingsPanel::exportReport);
    fill();
}

void FindingsPanel::exportReport()
{
    if (document().scan() == nullptr)
        return;
    const QString title = tr("Export Report");
    const QString textFilter = tr("Findings as text (*.txt)");
    QString filter;
    const QString path = askForSavePath(this, title, QFileInfo(document().name()).completeBaseName() + "-report.html",
                                        tr("Web page with verdicts and charts (*.html)") + ";;" + textFilter, &filter);
    if (path.isEmpty())
        return;
    const QString suffix = QFileInfo(path).suffix().toLower();
    const bool isPage = suffix.startsWith("htm") || (suffix != "txt" && filter != textFilter);
    m_reporting.start(
        [isPage, file = document().file(), scan = document().scan(), digest = document().digest(),
         facts = items::fileFacts(document(), {})](const std::stop_token&) {
            return isPage ? items::htmlReport(*file, scan, *digest, facts) : diagnosis::findingsReport(*file, *scan);
        },
        [this, title, path](const std::string& report) { saveTo(this, title, path, report); });
}

void FindingsPanel::setFolded(bool isFolded)
{
    m_fold->setArrowType(isFolded ? Qt::RightArrow : Qt::DownArrow);
    fill();
}

void FindingsPanel::refresh()
{
    if (m_scan == nullptr || m_scan != document().scan() ||
        m_addressBase != session::Preferences::instance().addressBase())
        fill();
}

void FindingsPanel::fill()
{
    m_scan = document().scan();
    m_addressBase = session::Preferences::instance().addressBase();
    const bool hasFindings = m_scan != nullptr && !m_scan->findings.empty();
    const bool isOpen = m_fold->arrowType() == Qt::DownArrow;
    using enum diagnosis::Severity;
    std::bitset<3> shown;
    for (const auto& [kind, title] :
         {std::pair{Error, tr("Errors: %1")}, {Warning, tr("Warnings: %1")}, {Advice, tr("Advice: %1")}}) {
        const auto severity = static_cast<std::size_t>(kind);
        QToolButton* button = m_severities.at(severity);
        button->setText(title.arg(session::countText(document().digest()->findings.at(severity))));
        button->setVisible(hasFindings && document().digest()->findings.at(severity) > 0);
        // While the list is folded, a click asks for it, and hides nothing.
        const QSignalBlocker quiet(button);
        const bool wasFolded = !button->isCheckable();
        button->setCheckable(isOpen);
        button->setChecked(isOpen && (wasFolded || button->isChecked()));
        shown[severity] = !isOpen || button->isChecked();
    }
    m_table->setTable(items::findingTable(m_scan, shown));
    showDetails();
    m_note->setText(m_scan == nullptr ? document().whyNoScan()
                    : hasFindings     ? (isOpen ? QString()
                                                : session::toQt(headlineOf(m_scan->findings.front())) +
                                                  (m_scan->findings.size() > 1 ? tr(", and more") : QString()))
                    : m_scan->data
                        ? tr("None in the structure, or in the values that could be checked. Overview says which.")
                        : tr("None: the metadata passed every check. The values have not been checked."));
    m_export->setEnabled(m_scan != nullptr);
    m_fold->setEnabled(hasFindings);
    const bool showsList = hasFindings && isOpen;
    m_body->setVisible(showsList);
    setMaximumHeight(showsList ? QWIDGETSIZE_MAX : m_export->sizeHint().height());
}

void FindingsPanel::showDetails()
{
    const diagnosis::Finding* finding = shownFinding();
    const QString text = finding != nullptr ? items::findingDetails(*finding) : QString();
    if (text != m_details->toPlainText())
        m_details->setPlainText(text);
    const auto action =
        m_fold->arrowType() == Qt::DownArrow && finding != nullptr ? actionOf(finding->remedy) : std::nullopt;
    m_cure->setText(action ? items::actionText(*action) : QString());
    m_cure->setVisible(action.has_value());
    m_copyCommand->setVisible(action.has_value());
}

void FindingsPanel::offerRemedy()
{
    if (const auto action = shownFinding() != nullptr ? actionOf(shownFinding()->remedy) : std::nullopt)
        emit document().cureRequested(*action);
}

const diagnosis::Finding* FindingsPanel::shownFinding() const
{
    const items::TableModel& rows = m_table->rows();
    if (rows.rowCount() == 0)
        return nullptr;
    return &rows.table().scan->findings[rows.itemAt(std::max(m_table->selectedRow(), 0))];
}

} // namespace h5loupe::gui
