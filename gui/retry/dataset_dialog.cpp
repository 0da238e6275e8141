#include "gui/retry/dataset_dialog.h"

#include "gui/widgets/labels.h"
#include "model/base/object_path.h"
#include "model/base/spelling.h"
#include "model/monitor/sample.h"
#include "model/session/display.h"

#include <QDialogButtonBox>
#include <QGridLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>
#include <QRadioButton>

#include <limits>
#include <set>

namespace h5loupe::gui
{
namespace
{

constexpr std::size_t mostListedDatasets = 5000;
constexpr std::size_t mostListedBytes = std::size_t{2} << 20;

struct DatasetPaths {
    /// Chunked ones first, as only they can grow.
    std::vector<std::string> paths;
    bool isCutShort = false;
};

DatasetPaths listDatasetPaths(const scan::Scan& scan)
{
    DatasetPaths listed;
    auto& [paths, isCutShort] = listed;
    std::size_t bytes = 0;
    for (const bool isChunked : {true, false}) {
        const auto start = std::ssize(paths);
        for (std::size_t index = 0; index < scan.objects.size() && !isCutShort; ++index) {
            const auto layout = scan.objects[index].layout;
            if (!layout || (layout == format::LayoutClass::Chunked) != isChunked)
                continue;
            isCutShort = paths.size() == mostListedDatasets || bytes > mostListedBytes;
            if (auto path = scan.pathOf(static_cast<scan::ObjectIndex>(index)); path && !isCutShort)
                bytes += paths.emplace_back(std::move(*path)).size();
        }
        std::sort(paths.begin() + start, paths.end());
    }
    return listed;
}

} // namespace

DatasetDialog::DatasetDialog(const scan::Scan* scan, const std::vector<std::string>& chosen, QWidget* parent)
    : QDialog(parent),
      m_every(new QRadioButton(tr("&Every extensible dataset, and the other objects in turn"), this)),
      m_only(new QRadioButton(tr("Only &these:"), this)),
      m_path(new QLineEdit(this)),
      m_list(new QListWidget(this)),
      m_note(noteLabel()),
      m_buttons(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel, this))
{
    setWindowTitle(tr("Datasets to Watch"));
    m_path->setPlaceholderText(tr("Filter the list, or type a path and press Add"));
    m_path->setAccessibleName(tr("Filter or path"));
    m_path->setMaxLength(std::numeric_limits<int>::max());
    m_list->setAccessibleName(tr("Datasets"));
    m_list->setUniformItemSizes(true);
    auto* add = new QPushButton(tr("&Add"), this);
    add->setAutoDefault(false);
    setTabOrder(m_path, add);

    auto* grid = new QGridLayout(this);
    grid->addWidget(m_every, 0, 0, 1, 2);
    grid->addWidget(m_only, 1, 0, 1, 2);
    grid->addWidget(m_path, 2, 0);
    grid->addWidget(add, 2, 1);
    grid->addWidget(m_list, 3, 0, 1, 2);
    grid->addWidget(m_note, 4, 0, 1, 2);
    grid->addWidget(m_buttons, 5, 0, 1, 2);
    resize(480, 420);

    const std::set<std::string> chosenPaths(chosen.begin(), chosen.end());
    for (const std::string& path : chosenPaths)
        addPath(path, true);
    const DatasetPaths listed = scan != nullptr ? listDatasetPaths(*scan) : DatasetPaths();
    m_isCutShort = listed.isCutShort;
    for (const std::string& path : listed.paths) {
        if (!chosenPaths.contains(path))
            addPath(path, false);
    }
    (chosen.empty() ? m_every : m_only)->setChecked(true);

    connect(m_only, &QRadioButton::toggled, this, &DatasetDialog::validate);
    connect(m_list, &QListWidget::itemChanged, this, [this] {
        m_only->setChecked(true);
        validate();
    });
    connect(m_path, &QLineEdit::textChanged, this, &DatasetDialog::applyFilter);
    connect(add, &QPushButton::clicked, this, &DatasetDialog::addTypedPath);
    connect(m_buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(m_buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    validate();
}

std::vector<std::string> DatasetDialog::chosen() const
{
    std::vector<std::string> paths;
    for (int row = 0; row < m_list->count() && m_only->isChecked(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked)
            paths.push_back(m_paths[row]);
    }
    return paths;
}

void DatasetDialog::addPath(const std::string& path, bool isChosen)
{
    m_paths.push_back(path);
    auto* item = new QListWidgetItem(session::nameText(path));
    item->setCheckState(isChosen ? Qt::Checked : Qt::Unchecked);
    m_list->addItem(item);
}

void DatasetDialog::addTypedPath()
{
    if (m_path->text().trimmed().isEmpty())
        return;
    const std::string typed = tidyPath(m_path->text().trimmed().toStdString());
    const std::string path = std::ranges::count(m_paths, typed) > 0 ? typed : unescaped(typed);
    const auto row = static_cast<int>(std::ranges::find(m_paths, path) - m_paths.begin());
    if (row == m_list->count())
        addPath(path, false);
    m_path->clear();
    m_list->item(row)->setCheckState(Qt::Checked);
    m_list->setCurrentRow(row);
}

void DatasetDialog::applyFilter()
{
    for (int row = 0; row < m_list->count(); ++row)
        m_list->setRowHidden(row, !m_list->item(row)->text().contains(m_path->text().trimmed(), Qt::CaseInsensitive));
}

void DatasetDialog::validate()
{
    const std::size_t count = chosen().size();
    const bool isValid = m_every->isChecked() || (count > 0 && count <= monitor::mostWatchedDatasets);
    m_buttons->button(QDialogButtonBox::Ok)->setEnabled(isValid);
    if (!isValid)
        m_note->setText(tr("Tick between 1 and %1 datasets.").arg(session::countText(monitor::mostWatchedDatasets)));
    else if (m_isCutShort)
        m_note->setText(
            tr("The list stops at %1 datasets. Add any other by its path.").arg(session::countText(m_paths.size())));
    else
        m_note->clear();
}

} // namespace h5loupe::gui
