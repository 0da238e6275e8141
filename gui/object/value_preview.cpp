#include "gui/object/value_preview.h"

#include "gui/widgets/banner.h"
#include "gui/widgets/data_table.h"
#include "gui/widgets/labels.h"
#include "gui/widgets/layouts.h"
#include "model/items/object_tables.h"
#include "model/session/display.h"

#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QToolButton>

namespace h5loupe::gui
{

ValuePreview::ValuePreview(QWidget* parent)
    : QWidget(parent),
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
    auto* top = new QHBoxLayout;
    top->addWidget(headingLabel(tr("Values")));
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
            m_request.start = startAfter(step).value_or(m_request.start);
            read();
        });
        top->addWidget(step.button);
        m_steps.push_back(step);
    };
    addStep(Qt::UpArrow, tr("Previous rows"));
    addStep(Qt::DownArrow, tr("Next rows"));
    addStep(Qt::LeftArrow, tr("Previous columns"));
    addStep(Qt::RightArrow, tr("Next columns"));

    QPushButton* confirm = m_notice->addButton(tr("Read Anyway"));
    QPushButton* retry = m_notice->addButton(tr("Try Again"));
    m_confirm = confirm;
    m_retry = retry;
    m_table->setWideColumn(-1);
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems);
    QVBoxLayout* column = tightColumn(this);
    column->addLayout(top);
    column->addWidget(m_notice);
    column->addWidget(m_table, 1);

    connect(m_start, &QLineEdit::returnPressed, this, &ValuePreview::readTypedStart);
    connect(retry, &QPushButton::clicked, this, &ValuePreview::read);
    connect(confirm, &QPushButton::clicked, this, [this] {
        m_request.isConfirmed = true;
        read();
    });
}

void ValuePreview::showDataset(const session::FilePointer& file, const std::optional<std::string>& path)
{
    const bool isSameDataset = path && *path == m_request.dataset;
    if (isSameDataset && (file == m_file || worker().isBusy()))
        return;
    m_file = file;
    if (!isSameDataset) {
        m_reader.cancel();
        m_request = {file->path().string(), path.value_or("")};
        m_start->setModified(false);
        showPage(protocol::ValuePage());
        m_table->setEmptyText(tr("No path to this dataset is known, and libhdf5 needs one to read its values."));
    }
    if (path)
        read();
}

void ValuePreview::read()
{
    m_table->setEmptyText(tr("Reading…"));
    m_reader.read(m_request, [this](const Result<protocol::ValuePage>& page) { showPage(page); });
}

void ValuePreview::showPage(const Result<protocol::ValuePage>& page)
{
    m_page = page.value_or(protocol::ValuePage());
    const bool asks = !m_page.question.empty();
    m_confirm->setVisible(asks);
    m_retry->setVisible(!page);
    if (page)
        m_notice->showMessage(Tone::Info, session::toQt(m_page.question));
    else
        m_notice->showMessage(Tone::Warning, session::nameText(page.error().message));
    m_table->setTable(items::valueTable(m_page));
    m_table->setEmptyText(!page  ? tr("Only the values need libhdf5. Everything else here is read without it.")
                          : asks ? QString()
                                 : tr("This dataset has no elements."));
    showPosition();
}

void ValuePreview::showPosition()
{
    QStringList start;
    QStringList block;
    for (std::size_t dimension = 0; dimension < m_page.start.size() && !m_page.rows.empty(); ++dimension) {
        const std::uint64_t first = m_page.start[dimension];
        start << QString::number(first);
        if (dimension < m_page.rowDimension())
            block << start.back();
        else
            block << QString("%1:%2").arg(first).arg(
                first + (dimension == m_page.rowDimension() ? m_page.rows.size() : m_page.headings.size()));
    }
    m_position->setText(block.isEmpty() ? QString() : '[' + block.join(", ") + ']');
    if (!m_start->isModified())
        m_start->setText(start.join(", "));
    m_start->setEnabled(!start.isEmpty());
    for (const Step& step : m_steps)
        step.button->setEnabled(startAfter(step).has_value());
}

void ValuePreview::readTypedStart()
{
    static const QRegularExpression separators(R"([\s,;()\[\]]+)");
    const QStringList words = m_start->text().split(separators, Qt::SkipEmptyParts);
    std::vector<std::uint64_t> start;
    QString problem;
    if (std::cmp_greater(words.size(), m_page.shape.size()))
        problem =
            tr("That is %1 coordinates, and the dataset's rank is %2.").arg(words.size()).arg(m_page.shape.size());
    for (qsizetype position = 0; position < words.size() && problem.isEmpty(); ++position) {
        bool isNumber = false;
        start.push_back(words[position].toULongLong(&isNumber));
        const std::uint64_t length = m_page.shape[start.size() - 1];
        if (!isNumber || start.back() >= length)
            problem = tr("“%1” is not a coordinate from 0 to %2.").arg(words[position], QString::number(length - 1));
    }
    if (!problem.isEmpty()) {
        m_notice->showMessage(Tone::Warning, problem);
        return;
    }
    m_start->setModified(false);
    m_request.start = std::move(start);
    read();
}

std::optional<std::vector<std::uint64_t>> ValuePreview::startAfter(const Step& step) const
{
    if (m_page.rows.empty() || m_page.shape.size() < (step.isColumns ? 2U : 1U))
        return std::nullopt;
    const std::size_t dimension = step.isColumns ? m_page.shape.size() - 1 : m_page.rowDimension();
    const std::uint64_t shown = step.isColumns ? m_page.headings.size() : m_page.rows.size();
    std::vector<std::uint64_t> start = m_page.start;
    std::uint64_t& first = start[dimension];
    if (step.isForward ? shown >= m_page.shape[dimension] - first : first == 0)
        return std::nullopt;
    first = step.isForward ? first + shown
                           : first - std::min(first, step.isColumns ? protocol::ValuePage::columnLimit
                                                                    : protocol::ValuePage::rowLimit);
    return start;
}

} // namespace h5loupe::gui
