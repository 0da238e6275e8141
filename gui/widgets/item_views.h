#pragma once

// Tables and trees with the habits that all of ours share: Copy by key and by context menu, tool tips that stay
// plain text, and a sentence in place of a blank view.

#include <QMenu>
#include <QTableView>
#include <QTreeView>

#include <functional>

namespace h5loupe::gui
{

/// Selects whole rows, and costs nothing for rows that are out of sight.
class TableView : public QTableView
{
    Q_OBJECT

public:
    explicit TableView(const QString& accessibleName, QWidget* parent = nullptr);

    /// Shown while there are no rows: why, and what to do next.
    void setEmptyText(const QString& text);
    /// For the key alone: activated() also follows clicked() on desktops that activate with a single click.
    void onEnter(const std::function<void()>& act);

signals:
    /// Lets the owner add to the context menu, ahead of the Copy entries.
    void menuRequested(QMenu* menu, const QModelIndex& index);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    QString m_emptyText;
};

class TreeView : public QTreeView
{
    Q_OBJECT

public:
    explicit TreeView(const QString& accessibleName, QWidget* parent = nullptr);

    void setEmptyText(const QString& text);

signals:
    void menuRequested(QMenu* menu, const QModelIndex& index);
    void movedByKey(const QModelIndex& current);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    QString m_emptyText;
};

} // namespace h5loupe::gui
