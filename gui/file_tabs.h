#pragma once

#include "model/session/document.h"

#include <QTabWidget>

namespace h5loupe::gui
{

class DocumentView;
class VerdictsView;

/// A tab for each open file or folder. A lone one has no tab bar.
class FileTabs : public QTabWidget
{
    Q_OBJECT

public:
    explicit FileTabs(QWidget* parent = nullptr);

    /// Each also brings its tab to the front.
    void addFile(DocumentView* view);
    void addFolder(VerdictsView* view);

    /// Null unless that file is open already.
    DocumentView* viewOf(const format::File& file) const;
    /// Null while no file is in front.
    DocumentView* currentView() const;
    /// Of the file or folder in front; empty if there is none.
    QString currentName() const;

    /// Goes round at either end.
    void step(int tabs);

private:
    void addInFront(QWidget* view, const QString& name, const QString& path);
};

} // namespace h5loupe::gui
