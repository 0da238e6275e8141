#pragma once

#include "gui/widgets/document_page.h"

class QLabel;

namespace h5loupe::session
{
class LibraryVersion;
}

namespace h5loupe::gui
{

class DataTable;
class SpaceBar;

class OverviewPage : public DocumentPage
{
    Q_OBJECT

public:
    OverviewPage(session::Navigator* navigator, const session::LibraryVersion* library, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    const session::LibraryVersion* m_library;
    QLabel* m_verdict;
    SpaceBar* m_bar;
    DataTable* m_facts;
    DataTable* m_objects;
    DataTable* m_indexes;
    session::ScanPointer m_scan;
};

} // namespace h5loupe::gui
