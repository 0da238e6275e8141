#include "gui/file_tabs.h"

#include "gui/document_view.h"
#include "gui/files/verdicts_view.h"
#include "gui/widgets/labels.h"
#include "model/session/display.h"
#include "model/source/url.h"

#include <QFileInfo>

namespace h5loupe::gui
{

FileTabs::FileTabs(QWidget* parent) : QTabWidget(parent)
{
    setAccessibleName(tr("Open files"));
    setDocumentMode(true);
    setTabBarAutoHide(true);
    setTabsClosable(true);
    setMovable(true);
    setElideMode(Qt::ElideMiddle);
}

void FileTabs::addFile(DocumentView* view)
{
    addInFront(view, view->document().name(), view->document().absolutePath());
}

void FileTabs::addFolder(VerdictsView* view)
{
    addInFront(view, session::nameText(view->path().filename().native()) + '/', session::fromPath(view->path()));
}

DocumentView* FileTabs::viewOf(const format::File& file) const
{
    // URLs that differ only in their query look alike.
    if (source::hasHiddenQuery(file.path()))
        return nullptr;
    const QString name = session::fromPath(file.path());
    const QString path = file.isRemote() ? name : QFileInfo(name).absoluteFilePath();
    for (DocumentView* view : findChildren<DocumentView*>()) {
        if (view->document().absolutePath() == path)
            return view;
    }
    return nullptr;
}

DocumentView* FileTabs::currentView() const
{
    return qobject_cast<DocumentView*>(currentWidget());
}

QString FileTabs::currentName() const
{
    if (const auto* folder = qobject_cast<VerdictsView*>(currentWidget()))
        return session::nameText(folder->path().native());
    return currentView() != nullptr ? currentView()->document().name() : QString();
}

void FileTabs::step(int tabs)
{
    if (count() > 0)
        setCurrentIndex((currentIndex() + count() + tabs) % count());
}

void FileTabs::addInFront(QWidget* view, const QString& name, const QString& path)
{
    const int tab = addTab(view, withoutMnemonic(name));
    setTabToolTip(tab, plainToolTip(path));
    setCurrentIndex(tab);
}

} // namespace h5loupe::gui
