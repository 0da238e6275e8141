#pragma once

#include "gui/widgets/document_page.h"

#include <QTimer>

class QLabel;
class QLineEdit;

namespace h5loupe::items
{
class ObjectTreeModel;
}

namespace h5loupe::gui
{

class DataTable;
class TreeView;

/// The object tree and its filter. While the filter has text, the matches from the whole file take the tree's place.
class ObjectBrowser : public DocumentPage
{
    Q_OBJECT

public:
    explicit ObjectBrowser(session::Navigator* navigator, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    void choose(std::optional<session::Location> location);
    void reveal();
    void search();

    items::ObjectTreeModel* m_model;
    QLineEdit* m_filter;
    TreeView* m_tree;
    DataTable* m_matches;
    QLabel* m_matchCount;

    /// The path that the tree last selected, and whether it still has to be found.
    std::optional<std::string> m_path;
    bool m_isRevealing = false;
    QTimer m_typingPause;
    session::Job m_search;
};

} // namespace h5loupe::gui
