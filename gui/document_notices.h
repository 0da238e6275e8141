#pragma once

#include "model/session/library_version.h"
#include "model/session/navigator.h"

class QBoxLayout;
class QPushButton;

namespace h5loupe::gui
{

class Banner;

/// The banners above a file's views: that it is broken, needs a newer library or has changed, or that a place is gone.
class DocumentNotices : public QObject
{
    Q_OBJECT

public:
    /// The banners are added to `column`, which also owns this.
    DocumentNotices(session::Navigator* navigator, const session::LibraryVersion* library, QBoxLayout* column);

private:
    void showVerdict();
    void showFileState();
    void showLoss();

    session::Navigator* m_navigator;
    session::Document& m_document;
    const session::LibraryVersion* m_library;
    Banner* m_verdict;
    QPushButton* m_cure;
    Banner* m_tooOld;
    bool m_isTooOldDismissed = false;
    Banner* m_diskNotice;
    Banner* m_loss;
    Banner* m_goFailure;
};

} // namespace h5loupe::gui
