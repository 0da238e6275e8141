#pragma once

#include "model/browse/index_tree.h"
#include "model/session/navigator.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace h5loupe::gui
{

class DataTable;
class FillHistogram;
class IndexDiagram;
class LinkButton;

/// The index that a node belongs to: its diagram, its statistics, and the lookup of a key.
class IndexPanel : public QWidget
{
    Q_OBJECT

public:
    explicit IndexPanel(session::Navigator* navigator, QWidget* parent = nullptr);

    void showNode(const format::StructureRef& node);

private:
    void showTop(const format::StructureRef& top);
    void showStatistics(const browse::IndexStatistics& statistics);
    void lookUp();
    void showLookup(const Result<browse::Lookup>& lookup);
    void clearLookup();

    session::Navigator* m_navigator;
    QLabel* m_title;
    QLineEdit* m_key;
    QLabel* m_outcome;
    LinkButton* m_openTarget;
    IndexDiagram* m_diagram;
    DataTable* m_levels;
    FillHistogram* m_histogram;

    format::StructureRef m_top;
    session::FilePointer m_measuredFile;
    std::optional<format::StructureRef> m_target;
    session::Job m_outlining;
    session::Job m_measuring;
    session::Job m_lookingUp;
};

} // namespace h5loupe::gui
