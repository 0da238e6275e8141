#include "gui/widgets/tree_columns.h"

#include <QEvent>
#include <QHeaderView>
#include <QTimer>
#include <QTreeView>

namespace h5loupe::gui
{
namespace
{

class FirstColumnFitter : public QObject
{
public:
    FirstColumnFitter(QTreeView* tree, int charactersLeft)
        : QObject(tree), m_tree(tree), m_charactersLeft(charactersLeft)
    {
        m_soon.setSingleShot(true);
        const auto fitSoon = [this] { m_soon.start(0); };
        connect(&m_soon, &QTimer::timeout, this, &FirstColumnFitter::fit);
        connect(tree, &QTreeView::expanded, this, fitSoon);
        connect(tree, &QTreeView::collapsed, this, fitSoon);
        connect(tree->model(), &QAbstractItemModel::rowsInserted, this, fitSoon);
        connect(tree->model(), &QAbstractItemModel::modelReset, this, fitSoon);
        connect(tree->header(), &QHeaderView::sectionResized, this, [this](int column, int, int width) {
            if (column == 0 && width != m_width && m_tree->header()->underMouse())
                deleteLater();
        });
        tree->installEventFilter(this);
    }

protected:
    bool eventFilter(QObject*, QEvent* event) override
    {
        if (event->type() == QEvent::Resize)
            m_soon.start(0);
        return false;
    }

private:
    void fit()
    {
        const int room = m_tree->viewport()->width();
        const int needed = static_cast<QAbstractItemView*>(m_tree)->sizeHintForColumn(0) + 16;
        const int widest = std::max(room - m_charactersLeft * m_tree->fontMetrics().averageCharWidth(), room * 3 / 5);
        m_width = std::max(std::min(needed, widest), room / 3);
        m_tree->setColumnWidth(0, m_width);
    }

    QTreeView* m_tree;
    int m_charactersLeft;
    int m_width = 0;
    QTimer m_soon;
};

} // namespace

void fitFirstColumn(QTreeView* tree, int charactersLeft)
{
    // The last column stretches, but never below the width it starts with.
    for (int column = 1; column < tree->header()->count(); ++column)
        tree->setColumnWidth(column, 40);
    new FirstColumnFitter(tree, charactersLeft);
}

} // namespace h5loupe::gui
