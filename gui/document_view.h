#pragma once

#include "model/session/navigator.h"

#include <QWidget>

class QTabWidget;

namespace h5loupe::session
{
class LibraryVersion;
}

namespace h5loupe::gui
{

class CachePage;
class FindingsPanel;
class GoBar;
class ReadsHub;
class RetryPage;

/// Everything the window shows of one file.
class DocumentView : public QWidget
{
    Q_OBJECT

public:
    enum class Part { Objects, Indexes, Filter, Findings, GoTo };

    DocumentView(const session::FilePointer& file, const session::LibraryVersion* library, ReadsHub* reads,
                 QWidget* parent = nullptr);
    ~DocumentView() override;

    session::Document& document() { return m_document; }
    session::Navigator& navigator() { return m_navigator; }
    FindingsPanel& findings() const { return *m_findings; }

    /// These two take long to build, so they are made when first needed, or soon after the rest can be seen. They need
    /// a local file.
    CachePage& cachePage();
    RetryPage& retryPage();

    /// Shows the part and gives it the keyboard.
    void focusOn(Part part);
    /// The list of B-trees, and one of them.
    void showIndexes();
    /// Of the view in sight.
    QString manualPage() const;

signals:
    /// Both pages exist, and so do their menu entries.
    void pagesCompleted();
    void demoFileReady(const QString& path);

protected:
    void mousePressEvent(QMouseEvent* event) override;

private:
    void focusCacheLabOn(const std::string& objectPath);
    void showLocation();

    session::Document m_document;
    session::Navigator m_navigator;
    ReadsHub* m_reads;
    QTabWidget* m_browsers;
    QTabWidget* m_pages;
    GoBar* m_goBar;
    FindingsPanel* m_findings;
    CachePage* m_cachePage = nullptr;
    RetryPage* m_retryPage = nullptr;
};

} // namespace h5loupe::gui
