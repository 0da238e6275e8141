#include "gui/object/value_table.h"

#include "gui/widgets/banner.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/items/object_tables.h"
#include "model/session/display.h"

#include <QLineEdit>
#include <QRegularExpression>
#include <QToolButton>

namespace h5loupe::gui
{

ValueTable::ValueTable(session::Navigator* navigator, QWidget* parent)
    : QWidget(parent),
      m_navigator(navigator),
      m_controls(new QWidget),
      m_position(noteLabel()),
      m_start(new QLineEdit),
      m_notice(new Banner),
      m_table(new DataTable(tr("Values")))
{
    auto* startLabel = new QLabel(tr("Start at"));
    startLabel->setBuddy(m_start);
    m_start->setAccessibleName(tr("Coordinates of the first value"));
    m_start->setMaximumWidth(150);
    m_position->setWordWrap(false);
    m_position->setMinimumWidth(50);
    QHBoxLayout* top = tightRow(m_controls);
    top->addWidget(m_position, 1);
    top->addWidget(startLabel);
    top->addWidget(m_start);
    const auto addStep = [&](Qt::ArrowType arrow, const QString& name) {
        const Step step{new QToolButton, arrow == Qt::LeftArrow || arrow == Qt::RightArrow,
                        arrow == Qt::DownArrow || arrow == Qt::RightArrow};
        step.button->setArrowType(arrow);
        step.button->setToolTip(name);
        step.button->setAccessibleName(name);
        connect(step.button, &QToolButton::clicked, this, [this, step] {
            m_wantedStart = startAfter(step).value_or(m_wantedStart);
            read();
        });
        top->addWidget(step.button);
        m_steps.push_back(step);
    };
    addStep(Qt::UpArrow, tr("Previous rows"));
    addStep(Qt::DownArrow, tr("Next rows"));
    addStep(Qt::LeftArrow, tr("Previous columns"));
    addStep(Qt::RightArrow, tr("Next columns"));

    m_table->setWideColumn(-1);
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_table->followLinks(navigator);
    setFocusProxy(m_table);
    QVBoxLayout* column = tightColumn(this);
    column->addWidget(m_notice);
    column->addWidget(m_table, 1);
    connect(m_start, &QLineEdit::returnPressed, this, &ValueTable::readTypedStart);
}

void ValueTable::showDataset(const session::DatasetPointer& dataset)
{
    m_dataset = dataset;
    if (dataset == nullptr) {
        m_reading.cancel();
        setStart({});
        m_notice->clear();
        showPage({});
        return;
    }
    const bool hasNewPaths = dataset->type().holdsReferences && m_readScan.lock() != m_navigator->document().scan();
    // Under a busy writer, a long read that always started again would never end.
    if (m_readDataset == nullptr || ((dataset != m_readDataset || hasNewPaths) && !m_reading.isRunning()))
        read();
}

void ValueTable::setStart(std::vector<std::uint64_t> start)
{
    m_wantedStart = std::move(start);
    m_start->setModified(false);
    m_readDataset = nullptr;
}

void ValueTable::read()
{
    m_readDataset = m_dataset;
    m_readScan = m_navigator->document().scan();
    m_table->setEmptyText(tr("Reading…"));
    m_reading.start([dataset = m_dataset, start = m_wantedStart, paths = session::pathsIn(m_navigator->document())](
                        const std::stop_token& stop) { return session::readValuePage(*dataset, start, paths, stop); },
                    [this](tl::expected<session::ValuePage, format::Phrase> page) {
                        m_table->setEmptyText(page ? tr("This dataset has no elements.")
                                                   : session::phraseText(page.error()));
                        showPage(std::move(page).value_or(session::ValuePage()));
                        showDataset(m_dataset);
                    });
}

void ValueTable::showPage(session::ValuePage page)
{
    m_page = session::shareLarge(std::move(page));
    m_table->setTable(items::valueTable(m_page));
    m_notice->showMessage(Tone::Warning, session::phraseText(m_page->firstProblem));
    showPosition();
}

void ValueTable::showPosition()
{
    QStringList start;
    QStringList block;
    for (std::size_t dimension = 0; dimension < m_page->start.size() && m_page->rows > 0; ++dimension) {
        const std::uint64_t first = m_page->start[dimension];
        start << QString::number(first);
        if (dimension < m_page->rowDimension())
            block << start.back();
        else
            block << QString("%1:%2").arg(first).arg(
                first + (dimension == m_page->rowDimension() ? m_page->rows : m_page->columns.size()));
    }
    m_position->setText(block.isEmpty() ? QString() : '[' + block.join(", ") + ']');
    if (!m_start->isModified())
        m_start->setText(start.join(", "));
    m_start->setEnabled(!start.isEmpty());
    for (const Step& step : m_steps)
        step.button->setEnabled(startAfter(step).has_value());
}

void ValueTable::readTypedStart()
{
    static const QRegularExpression separators(R"([\s,;()\[\]]+)");
    const QStringList words = m_start->text().split(separators, Qt::SkipEmptyParts);
    std::vector<std::uint64_t> start;
    QString problem;
    if (std::cmp_greater(words.size(), m_page->shape.size()))
        problem =
            tr("That is %1 coordinates, and the dataset's rank is %2.").arg(words.size()).arg(m_page->shape.size());
    for (qsizetype position = 0; position < words.size() && problem.isEmpty(); ++position) {
        bool isNumber = false;
        start.push_back(words[position].toULongLong(&isNumber));
        const std::uint64_t length = m_page->shape[start.size() - 1];
        if (!isNumber || start.back() >= length)
            problem = tr("“%1” is not a coordinate from 0 to %2.").arg(words[position], QString::number(length - 1));
    }
    if (!problem.isEmpty()) {
        m_notice->showMessage(Tone::Warning, problem);
        return;
    }
    m_start->setModified(false);
    m_wantedStart = std::move(start);
    read();
}

std::optional<std::vector<std::uint64_t>> ValueTable::startAfter(const Step& step) const
{
    if (m_page->rows == 0 || m_page->shape.size() < (step.isColumns ? 2U : 1U))
        return std::nullopt;
    const std::size_t dimension = step.isColumns ? m_page->shape.size() - 1 : m_page->rowDimension();
    const std::uint64_t shown = step.isColumns ? m_page->columns.size() : m_page->rows;
    std::vector<std::uint64_t> start = m_page->start;
    std::uint64_t& first = start[dimension];
    if (step.isForward ? shown >= m_page->shape[dimension] - first : first == 0)
        return std::nullopt;
    first = step.isForward ? first + shown
                           : first - std::min(first, step.isColumns ? session::ValuePage::columnLimit
                                                                    : session::ValuePage::rowLimit);
    return start;
}

} // namespace h5loupe::gui
